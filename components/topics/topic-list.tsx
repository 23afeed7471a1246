"use client";

import { Newspaper, Plus } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Pager } from "@/components/dashboard/filters";
import { Page } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/choices";
import { Actions, Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { Table, WideCell } from "@/components/ui/table";
import type { ListedTopic } from "@/lib/newsletters/topics/list-topics";
import { figure } from "@/lib/utils/figures";

function NewTopic({ onClose }: { onClose(): void }) {
  const { api, base } = useWorkspace();
  const router = useRouter();
  const { call, pending, errorFor } = useCall("name", "description");

  async function create({ name, description, signUp }: Record<string, string>) {
    const body = { name, description: description || null, signUp: !!signUp };
    const topic = await call<{ id: number }>("POST", `${api}/topics`, body, { refresh: false });
    if (topic) router.push(`${base}/newsletters/${topic.id}/subscribers`);
  }

  return (
    <Dialog title="New topic" description="One newsletter, with its own subscribers." onClose={onClose}>
      <form onSubmit={submitting(create)} noValidate className="grid grid-cols-1 gap-3">
        <Field label="Name" name="name" placeholder="Release notes" error={errorFor("name")} />
        <Field label="Description (optional)" name="description" error={errorFor("description")} />
        <Checkbox name="signUp" label="Let anyone sign up on a public page" defaultChecked />
        <Actions onCancel={onClose}>
          <Button disabled={pending}>Create topic</Button>
        </Actions>
      </form>
    </Dialog>
  );
}

export function TopicList({ items, next }: { items: ListedTopic[]; next: string | null }) {
  const { base, user, workspace } = useWorkspace();
  const [creating, setCreating] = useState(false);
  const create = (user.isOperator || workspace.newsletters) && (
    <Button onClick={() => setCreating(true)}>
      <Plus /> New topic
    </Button>
  );
  return (
    <Page
      title="Newsletters"
      description="Write to people who asked to hear from you."
      actions={items.length > 0 && create}
    >
      {items.length ? (
        <Table
          label="Topics"
          head={
            <>
              <th>Topic</th>
              <th className="max-sm:hidden">Public</th>
              <th className="text-right">Subscribers</th>
            </>
          }
        >
          {items.map((topic) => (
            <tr key={topic.id} className="relative">
              <WideCell>
                <Link
                  href={`${base}/newsletters/${topic.id}/posts`}
                  prefetch={false}
                  className="mr-2 font-medium text-ink after:absolute after:inset-0"
                >
                  {topic.name}
                </Link>
                <p className="truncate text-small text-muted">
                  {[!topic.workspaceId && "Site topic", topic.description].filter(Boolean).join(" · ")}
                </p>
              </WideCell>
              <td className="space-x-1 whitespace-nowrap *:align-middle max-sm:hidden">
                {topic.signUp && <Badge>Sign-up</Badge>}
                {topic.archive && <Badge>Archive</Badge>}
              </td>
              <td className="text-right whitespace-nowrap tabular-nums">{figure(topic.subscribers)}</td>
            </tr>
          ))}
        </Table>
      ) : (
        <Card>
          <EmptyState
            icon={Newspaper}
            title={create ? "No topics yet" : "Newsletters are off for this workspace"}
            text={
              create
                ? "A topic is one newsletter: its subscribers, its posts and its sign-up page."
                : "Ask this site's operator to allow them."
            }
          >
            {create}
          </EmptyState>
        </Card>
      )}
      <Pager next={next} />
      {creating && <NewTopic onClose={() => setCreating(false)} />}
    </Page>
  );
}
