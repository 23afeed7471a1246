"use client";

import { useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import type { OwnNewsletter } from "@/lib/newsletters/readers/own-newsletters";

export function OwnNewsletters({ newsletters }: { newsletters: OwnNewsletter[] }) {
  const [asked, setAsked] = useState<OwnNewsletter>();
  const [left, setLeft] = useState<number[]>([]);
  const [error, setError] = useState<string>();

  async function leave({ topicId }: OwnNewsletter) {
    const answer = await callApi("POST", "/api/v1/account/newsletters/stop", { topicId });
    setError(answer.ok ? undefined : `That did not work. ${answer.error}`);
    if (answer.ok) setLeft([...left, topicId]);
    return true;
  }

  return (
    <Card>
      <h2 className="p-4 font-semibold text-ink">Newsletters</h2>
      {error && <Notice tone="error">{error}</Notice>}
      <ul aria-live="polite">
        {newsletters.map((each) => (
          <li
            key={each.topicId}
            className="flex min-h-14 items-center justify-between gap-3 border-t px-4 py-2"
          >
            <strong>{each.name}</strong>
            <div className="flex shrink-0">
              {each.subscribed && !left.includes(each.topicId) ? (
                <Button
                  variant="secondary"
                  size="small"
                  aria-label={`Unsubscribe from ${each.name}`}
                  onClick={() => setAsked(each)}
                >
                  Unsubscribe
                </Button>
              ) : (
                <Badge>Unsubscribed</Badge>
              )}
            </div>
          </li>
        ))}
      </ul>
      {asked && (
        <ConfirmDialog
          title={`Leave ${asked.name}?`}
          action="Unsubscribe"
          onConfirm={() => leave(asked)}
          onClose={() => setAsked(undefined)}
        >
          Nothing more of it is sent to you, and its owner cannot add you again.
        </ConfirmDialog>
      )}
    </Card>
  );
}
