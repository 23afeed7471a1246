"use client";

import { Eye, Pause, Play, RotateCw } from "lucide-react";
import { useState } from "react";
import { Page } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { useTopicPaths } from "@/components/topics/frame";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Sheet } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Skeleton } from "@/components/ui/skeleton";
import type { Figures } from "@/lib/newsletters/posts/view-figures";
import type { PostView } from "@/lib/newsletters/posts/view-posts";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { figure } from "@/lib/utils/figures";
import { PostCharts } from "./charts";
import { DeletePost } from "./delete-post";
import { MailPreview } from "./mail-preview";
import { Recipients, type RecipientPage } from "./recipients";
import { usePreview } from "./use-preview";
import { useRefresh } from "./use-refresh";
import { BackToTopic, finishInWords, subscribers } from "./words";

function SentMail({ api, post: { id, title, content, format } }: { api: string; post: PostView }) {
  const preview = usePreview(api, { title, content, format, postId: id });
  return preview.mail ? <MailPreview preview={preview} /> : <Skeleton lines={6} />;
}

interface ReportProps {
  topic: TopicView;
  post: PostView;
  figures: Figures;
  recipients: RecipientPage;
}

/** A post whose sending has started. */
export function Report({ topic, post, figures, recipients }: ReportProps) {
  const api = `${useTopicPaths(topic.id).api}/posts`;
  const { call, pending } = useCall();
  const [open, setOpen] = useState<"mail" | "cancel" | "unknown" | null>(null);
  useRefresh([post]);

  const act = (verb: string, body?: object) => call("POST", `${api}/${post.id}/${verb}`, body);
  const close = () => setOpen(null);
  const { status } = post;
  const { outcomes, hold, finish } = figures;
  const isUnderWay = status === "sending" || status === "paused";
  const done = figures.recipients - outcomes.pending;
  const mayRetry = status !== "cancelled" && outcomes.failed + outcomes.unknown > 0;

  const actions = (
    <>
      <Button variant="secondary" onClick={() => setOpen("mail")}>
        <Eye /> View
      </Button>
      {status === "paused" && (
        <Button variant="secondary" onClick={() => setOpen("cancel")}>
          Cancel the rest
        </Button>
      )}
      {isUnderWay ? (
        <Button disabled={pending} onClick={() => act(status === "paused" ? "resume" : "pause")}>
          {status === "paused" ? <Play /> : <Pause />} {status === "paused" ? "Resume" : "Pause"}
        </Button>
      ) : (
        <DeletePost topicId={topic.id} post={post} />
      )}
    </>
  );
  return (
    <Page title={post.title} description={<BackToTopic topic={topic} post={post} />} actions={actions}>
      {isUnderWay && (
        <div className="grid gap-2">
          <Progress label="Sending" value={done} max={figures.recipients} />
          <p className="text-small text-muted">
            {figure(done)} of {figure(figures.recipients)} done. {finish && finishInWords(finish)}
          </p>
        </div>
      )}
      {hold && <Notice tone="warning">{hold.message}</Notice>}
      <PostCharts figures={figures} />
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-auto text-base font-semibold text-ink">Recipients</h2>
        {mayRetry && outcomes.failed > 0 && (
          <Button
            variant="secondary"
            size="small"
            disabled={pending}
            onClick={() => act("retry", { outcome: "failed" })}
          >
            <RotateCw /> Retry {figure(outcomes.failed)} failed
          </Button>
        )}
        {mayRetry && outcomes.unknown > 0 && (
          <Button variant="secondary" size="small" onClick={() => setOpen("unknown")}>
            Retry {figure(outcomes.unknown)} unknown…
          </Button>
        )}
      </div>
      <Recipients page={recipients} total={figures.recipients} />

      {open === "mail" && (
        <Sheet wide title="The mail" onClose={close}>
          <SentMail api={api} post={post} />
        </Sheet>
      )}
      {open === "cancel" && (
        <ConfirmDialog
          title="Cancel the rest?"
          action="Cancel the rest"
          onConfirm={() => act("cancel")}
          onClose={close}
        >
          {subscribers(outcomes.pending)} will never get this post. This cannot be undone.
        </ConfirmDialog>
      )}
      {open === "unknown" && (
        <ConfirmDialog
          title="Some may get it twice"
          action="Send again"
          onConfirm={() => act("retry", { outcome: "unknown" })}
          onClose={close}
        >
          Sending was cut off before the mail server answered for {subscribers(outcomes.unknown)}. Anyone
          whose mail did go will get a second copy.
        </ConfirmDialog>
      )}
    </Page>
  );
}
