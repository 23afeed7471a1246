import { toast } from "sonner";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/field";
import type { SubscriptionView } from "@/lib/following/list-following";
import type { Editing } from "./form";

/** The projects of a round-up. */
export function ProjectsField({ form, change, errorFor }: Editing) {
  const { api } = useWorkspace();
  const { call, pending } = useCall();

  async function fillIn() {
    const path = `${api}/subscriptions?sort=released&limit=100`;
    const page = await call<{ items: SubscriptionView[]; next: string | null }>("GET", path, undefined, {
      refresh: false,
    });
    if (!page) return;
    // A feed is listed by its title, which does not find it.
    const names = page.items
      .filter(({ project }) => project.source !== "feed")
      .map(({ project: { source, name } }) => (source === "github" ? name : `${source}:${name}`));
    if (names.length === 0) toast("This workspace follows no repository or package yet.");
    else if (page.next) toast("You follow more than a round-up holds. These released last.");
    change({ projects: [...new Set(names)].join("\n") });
  }

  return (
    <div>
      <TextArea
        label="Projects to round up"
        rows={3}
        placeholder={"vitejs/vite\nnpm:react"}
        hint="Up to 100, one to a line. A run is skipped when none has shipped since the last issue."
        value={form.projects}
        error={errorFor("projects")}
        onChange={({ target }) => change({ projects: target.value })}
      />
      {!form.projects.trim() && (
        <Button
          type="button"
          variant="secondary"
          size="small"
          className="mt-1"
          disabled={pending}
          onClick={fillIn}
        >
          Fill in what you follow
        </Button>
      )}
    </div>
  );
}
