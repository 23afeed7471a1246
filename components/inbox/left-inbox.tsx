import { Archive } from "lucide-react";
import { Page } from "@/components/dashboard/page-frame";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";

/** Where the delivery log's link leads once the inbox no longer holds the release. */
export function LeftInbox({ project, tag, url }: Record<"project" | "tag" | "url", string>) {
  return (
    <Page title={`${project} ${tag}`} narrow>
      <Card>
        <EmptyState
          icon={Archive}
          title="No longer in the inbox"
          text="This workspace has stopped following such releases, or the project has gone."
        >
          <ButtonLink href={url} variant="secondary" rel="noreferrer">
            Open the release’s own page
          </ButtonLink>
        </EmptyState>
      </Card>
    </Page>
  );
}
