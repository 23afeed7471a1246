import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { currentDemo } from "@/app/demo";
import { Page } from "@/components/dashboard/page-frame";
import { FollowBox } from "@/components/following/follow-box";
import { Imports } from "@/components/following/imports";
import { Subscriptions } from "@/components/following/subscriptions";
import { WatchListActions } from "@/components/watch-list/actions";
import { listChoices } from "@/lib/following/choose-destination";
import { listFollowing } from "@/lib/following/list-following";
import { MOST_IMPORTS_UNDER_WAY } from "@/lib/following/limits";
import { listImports } from "@/lib/following/view-imports";
import { MAX_FILE_BYTES } from "@/lib/watch-list/file";

export const metadata = { title: "Following" };

export default async function FollowingPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const { add = "", sort, after, q, health, status, destinationId } = await props.searchParams;
  const filter = { q, health, status, destinationId };
  const [page, choices, imports] = await orNotFound(
    Promise.all([
      listFollowing(actor, workspaceId, { ...filter, sort, after, limit: 20 }),
      listChoices(actor, workspaceId),
      listImports(actor, workspaceId, { limit: 20 }),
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
        choices={choices}
        sampleOwner={currentDemo()?.stargazer}
      />
      <Imports imports={shown} />
      <Subscriptions page={page} filter={filter} choices={choices} />
    </Page>
  );
}
