"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { Page } from "@/components/dashboard/page-frame";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { useTopicPaths } from "@/components/topics/frame";
import { Button } from "@/components/ui/button";
import { Actions, Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { PostView } from "@/lib/newsletters/posts/view-posts";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { DeletePost } from "./delete-post";
import { formOf, requestOf, type Editing, type Start } from "./form";
import { MailPreview } from "./mail-preview";
import { Standing } from "./standing";
import { TextFields } from "./text-fields";
import { usePreview } from "./use-preview";
import { useRefresh } from "./use-refresh";
import { WhenFields } from "./when-fields";
import { BackToTopic, finishInWords, subscribers } from "./words";

interface ComposerProps {
  topic: TopicView;
  start: Start;
  audience: number;
  timeZones: string[];
}

function useWarningOnLeaving(isUnsaved: boolean) {
  useEffect(() => {
    if (!isUnsaved) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isUnsaved]);
}

export function Composer({ topic, start, audience, timeZones }: ComposerProps) {
  const { user } = useWorkspace();
  const paths = useTopicPaths(topic.id);
  const router = useRouter();
  const [api, page] = [`${paths.api}/posts`, `${paths.base}/posts`];
  const post = typeof start === "object" && start ? start : undefined;
  const [form, setForm] = useState(() => formOf(start, user.timeZone));
  const [saved, setSaved] = useState(form);
  // What was last submitted. The errors of that attempt show until the next edit.
  const [tried, setTried] = useState(form);
  const [confirming, setConfirming] = useState(false);
  const { call, pending, errorFor } = useCall("title", "content", "at", "timeZone", "repeat", "projects");
  const preview = usePreview(api, {
    ...requestOf(form),
    send: form.when === "now" ? "now" : "at",
    postId: post?.id,
  });
  useRefresh(post ? [post] : []);
  useWarningOnLeaving(form !== saved);

  const editing: Editing = {
    form,
    change: (changes) => setForm((present) => ({ ...present, ...changes })),
    errorFor: (name) =>
      (form === tried && errorFor(name)) ||
      preview.problems.find(({ field }) => field.split(".")[0] === name)?.message,
  };
  const isScheduled = post?.status === "scheduled";

  async function save(send: "no" | "now" | "at", success?: string) {
    setTried(form);
    const [method, path] = post ? (["PUT", `${api}/${post.id}`] as const) : (["POST", api] as const);
    const reply = await call<PostView>(
      method,
      path,
      { ...requestOf(form), send },
      { success, refresh: !!post },
    );
    setConfirming(false);
    if (reply) setSaved(form);
    if (reply && !post) router.replace(`${page}/${reply.id}`);
    return reply;
  }

  async function test() {
    const keepsItsTime = isScheduled && form.when !== "now";
    const tested = post && form === saved ? post : await save(keepsItsTime ? "at" : "no");
    const sent =
      tested &&
      (await call<{ to: string }>("POST", `${api}/${tested.id}/test`, undefined, { refresh: false }));
    if (sent) toast.success(`A test is on its way to ${sent.to}`);
  }

  const sendNow = post?.seriesId ? "Approve and send" : "Send now";
  const finish = preview.finish && (
    <Notice tone={preview.finish.daysLater ? "warning" : "info"}>{finishInWords(preview.finish)}</Notice>
  );
  return (
    <Page
      title={post ? "Edit post" : start ? "New round-up" : "New post"}
      description={<BackToTopic topic={topic} post={post} />}
      actions={post && <DeletePost topicId={topic.id} post={post} />}
    >
      {post && <Standing post={post} postsPage={page} />}
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
        <form
          noValidate
          onSubmit={submitting(() => (form.when === "now" ? setConfirming(true) : save("at", "Scheduled")))}
          className="grid grid-cols-1 content-start gap-4"
        >
          <TextFields {...editing} fields={topic.fields} />
          <WhenFields {...editing} preview={preview} timeZones={timeZones} isIssue={!!post?.seriesId} />
          {finish}
          <p className="text-small text-muted">
            It goes to those who are subscribed when it is sent: {subscribers(audience)} now.
          </p>
          <div className="flex flex-wrap gap-2">
            <Button disabled={pending}>
              {form.when === "now" ? sendNow : isScheduled ? "Save changes" : "Schedule"}
            </Button>
            <Button
              type="button"
              variant="secondary"
              disabled={pending}
              onClick={() => save("no", "Saved as a draft")}
            >
              {isScheduled ? "Unschedule" : "Save draft"}
            </Button>
            <Button type="button" variant="secondary" disabled={pending} onClick={test}>
              Send me a test
            </Button>
          </div>
        </form>
        <div className="lg:sticky lg:top-6 lg:h-[calc(100dvh-10rem)]">
          <MailPreview preview={preview} />
        </div>
      </div>
      {confirming && (
        <Dialog title={`Send to ${subscribers(audience)}?`} onClose={() => setConfirming(false)}>
          <div className="grid grid-cols-1 gap-4">
            <p>You can pause the sending, but no longer edit the post.</p>
            {audience === 0 && (
              <Notice tone="warning">
                Nobody would get it, and it cannot be sent again to those who subscribe later.
              </Notice>
            )}
            {finish}
            <Actions onCancel={() => setConfirming(false)}>
              <Button disabled={pending} onClick={() => save("now")}>
                Send
              </Button>
            </Actions>
          </div>
        </Dialog>
      )}
    </Page>
  );
}
