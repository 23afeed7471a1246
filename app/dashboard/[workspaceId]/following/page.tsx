import Link from "next/link";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { currentDemo } from "@/app/demo";
import { Page } from "@/components/dashboard/page-frame";
import { FollowBox } from "@/components/following/follow-box";
import { Imports } from "@/components/following/imports";
import { Subscriptions } from "@/components/following/subscriptions";
import { WatchListActions } from "@/components/watch-list/actions";
import { listChoices } from "@/lib/following/choose-destination";
import { countThroughStacks } from "@/lib/following/count-through-stacks";
import { listImports } from "@/lib/following/imports/view-imports";
import { listFollowing } from "@/lib/following/list-following";
import { MOST_IMPORTS_UNDER_WAY } from "@/lib/following/limits";
import { counted } from "@/lib/utils/figures";
import { MAX_FILE_BYTES } from "@/lib/watch-list/file";

export const metadata = { title: "Following" };

export default async function FollowingPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const { add = "", sendTo, sort, after, q, health, status, destinationId } = await props.searchParams;
  const filter = { q, health, status, destinationId };
  const [page, choices, imports, inStacks] = await orNotFound(
    Promise.all([
      listFollowing(actor, workspaceId, { ...filter, sort, after, limit: 20 }),
      listChoices(actor, workspaceId),
      listImports(actor, workspaceId, { limit: 20 }),
      countThroughStacks(actor, workspaceId),
    ]),
  );
  const shown = imports.items.filter(
    ({ finishedAt }, index) => !finishedAt || index < MOST_IMPORTS_UNDER_WAY,
  );
  return (
    <Page
      title="Following"
      description="The projects this workspace hears about, and where the news goes."
      actions={<WatchListActions choices={choices} maxBytes={MAX_FILE_BYTES} />}
    >
      <FollowBox
        key={String(add)}
        initial={String(add)}
        sendTo={choices.items.find(({ id }) => id === Number(sendTo))?.id}
        choices={choices}
        sampleOwner={currentDemo()?.stargazer}
      />
      <Imports imports={shown} />
      {inStacks > 0 && (
        <p className="text-small text-muted">
          {counted(inStacks, "more project is", "more projects are")} followed through{" "}
          <Link prefetch={false} href={`/dashboard/${workspaceId}/stacks`} className="link hover:text-ink">
            stacks
          </Link>
          .
        </p>
      )}
      <Subscriptions
        page={page}
        filter={filter}
        choices={choices}
        importing={shown.some(({ finishedAt }) => !finishedAt)}
      />
    </Page>
  );
}
