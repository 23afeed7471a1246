import { Section } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/choices";
import { Actions } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { useTopicPaths } from "./frame";

export function PersonalFields({ topic }: { topic: TopicView }) {
  const { api } = useTopicPaths(topic.id);
  const { call, pending, errorFor } = useCall("fields");
  const added = topic.fields.filter((name) => name !== "name" && name !== "email");
  if (added.length === 0) return null;

  const remove = (ticked: Record<string, string>) =>
    call("DELETE", `${api}/fields`, { fields: Object.values(ticked) }, { success: "Removed" });

  return (
    <Section
      title="Personal fields"
      description="These came with your subscribers. Removing one deletes everyone's value for it."
    >
      <form onSubmit={submitting(remove)} className="grid grid-cols-1 gap-3">
        <div className="flex flex-wrap gap-x-6">
          {added.map((name) => (
            <Checkbox key={name} name={`field:${name}`} value={name} label={`{{${name}}}`} />
          ))}
        </div>
        {errorFor("fields") && <Notice tone="error">{errorFor("fields")}</Notice>}
        <Actions>
          <Button variant="secondary" disabled={pending}>
            Remove ticked fields
          </Button>
        </Actions>
      </form>
    </Section>
  );
}
