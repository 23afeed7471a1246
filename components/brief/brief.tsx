"use client";

import { CircleCheck, FileQuestion } from "lucide-react";
import Link from "next/link";
import { useCallback } from "react";
import { FilterSelect } from "@/components/dashboard/filters";
import { Page } from "@/components/dashboard/page-frame";
import { useRefreshWhile } from "@/components/dashboard/use-refresh";
import { useStackPaths } from "@/components/stacks/paths";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { BriefView, WayView } from "@/lib/stacks/brief/schema";
import { counted } from "@/lib/utils/figures";
import { Advisories } from "./advisories";
import { Cautions, Changes } from "./cautions";
import { Gaps } from "./gaps";
import { Lines } from "./lines";
import { Notes } from "./notes";
import { Search } from "./search";
import { Standing } from "./standing";

const WITHOUT_VERSIONS = {
  waiting: "Its versions are still being looked up. This page fills in by itself.",
  failed: "Its registry did not answer. It is asked again every hour.",
  missing: "Its registry has no public package of this name.",
  refused: "Its host is a private address. The site's operator can allow it in ALLOWED_PRIVATE_HOSTS.",
  private: "Its name is private, so no registry is asked about it.",
  found: "The files name no version of it, so there is nothing to measure from.",
  dropped: "The stack no longer has this package, and its versions are not kept.",
};

function Target({ way: { targets, latest, to } }: { way: WayView }) {
  const others = [...new Set([...(to ? [to] : []), ...targets])];
  if (others.length < 2) return null;
  const options = Object.fromEntries([...targets, ...others].map((tag) => [tag, `Up to ${tag}`]));
  return <FilterSelect name="to" label="Target version" options={{ "": `Latest (${latest})`, ...options }} />;
}

export function Brief({ stackId, brief }: { stackId: number; brief: BriefView }) {
  const { base, api } = useStackPaths(stackId);
  const { name, from, way, lookUp } = brief;
  useRefreshWhile(useCallback(() => lookUp === "waiting", [lookUp]));
  const description = (
    <>
      Upgrade brief for{" "}
      <Link prefetch={false} href={base} className="link">
        {brief.stack}
      </Link>
      {way?.to && ` · ${counted(way.behind, "version")}${way.bump ? ` · a ${way.bump} upgrade` : ""}`}
    </>
  );
  const title = [name, from, way?.to && `→ ${way.to}`].filter(Boolean).join(" ");
  const advisories = <Advisories advisories={brief.advisories} from={from} to={way?.to} base={base} />;

  return (
    <Page narrow title={title} description={description} actions={way && <Target way={way} />}>
      <Standing brief={brief} />
      {way?.to ? (
        <>
          <Search
            key={`${title} ${way.search.state}`}
            api={api}
            to={way.to}
            from={from!}
            search={way.search}
          />
          <Gaps way={way} />
          <Lines kind="breaking" way={way} />
          <Lines kind="security" way={way} />
          {advisories}
          <Cautions from={from!} run={way.run} />
          <Changes way={way} />
          <Notes way={way} />
        </>
      ) : (
        <>
          <Card>
            {way ? (
              <EmptyState
                icon={CircleCheck}
                title="Nothing newer"
                text={`No stable version to move to follows ${from}.`}
              />
            ) : (
              <EmptyState
                icon={FileQuestion}
                title="No brief to show"
                text={WITHOUT_VERSIONS[lookUp ?? "dropped"]}
              />
            )}
          </Card>
          {lookUp && advisories}
          {way && <Cautions from={from!} run={way.run} />}
        </>
      )}
    </Page>
  );
}
