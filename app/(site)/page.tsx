import { headers } from "next/headers";
import { currentDemo } from "@/app/demo";
import { ListedProjects, PublicLimit } from "@/components/site/public-limit";
import { startingValues } from "@/components/subscribe/form-values";
import { WHAT_CAN_BE_FOLLOWED } from "@/components/subscribe/sources-hint";
import { Subscribe } from "@/components/subscribe/subscribe";
import { identify } from "@/lib/accounts/actor";
import { publicProjects } from "@/lib/site/public-subscribing";
import { lookUp } from "./look-up";
import { subscribeAction } from "./subscribe-action";

export default async function StartPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}) {
  const listed = await publicProjects();
  if (listed?.length === 0) return <PublicLimit projects={listed} />;
  const { repo } = await searchParams;
  const values = startingValues(typeof repo === "string" ? repo : "");
  const found = values.project ? await lookUp(identify(await headers()), values) : { errors: {} };
  return (
    <>
      <div className="pt-4 pb-7 sm:pt-6 sm:pb-8">
        <h1 className="text-3xl font-semibold tracking-tight text-ink sm:text-4xl">
          Know when it ships<span className="text-accent">.</span>
        </h1>
        <p className="mt-3 max-w-3xl text-base text-pretty text-muted">
          Follow {listed ? "one of these projects" : "a repository, a package or a container image"} and get
          its releases by email, with their notes. No account needed, and every mail has a link to stop.
        </p>
        {!listed && (
          <p className="mt-2 max-w-3xl text-small text-pretty text-muted">{WHAT_CAN_BE_FOLLOWED}</p>
        )}
        {listed && (
          <div className="mt-5">
            <ListedProjects projects={listed} />
          </div>
        )}
      </div>
      <Subscribe
        action={subscribeAction}
        initial={{ values, ...found }}
        samples={listed ? undefined : currentDemo()?.samples}
      />
    </>
  );
}
