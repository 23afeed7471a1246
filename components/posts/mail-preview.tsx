import { Eye } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { Preview } from "@/lib/newsletters/posts/preview-post";

export function MailPreview({ preview: { mail, isSample } }: { preview: Preview }) {
  const [asText, setAsText] = useState(false);
  if (!mail) {
    return (
      <Card className="grid place-items-center lg:h-full">
        <EmptyState icon={Eye} title="Preview" text="The mail appears here as you write." />
      </Card>
    );
  }
  return (
    <Card className="flex h-full min-h-120 flex-col overflow-hidden">
      <div className="flex items-center gap-3 border-b px-4 py-2.5">
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium text-ink">{mail.subject}</p>
          <p className="truncate text-small text-muted">As {mail.to} would get it</p>
        </div>
        <Button type="button" variant="secondary" size="small" onClick={() => setAsText(!asText)}>
          {asText ? "Show HTML" : "Show text"}
        </Button>
      </div>
      {isSample && (
        <p className="border-b bg-wash px-4 py-2 text-small">
          Nothing new has shipped yet, so this shows the latest release of each project that is known here.
        </p>
      )}
      {asText ? (
        <pre tabIndex={0} className="min-h-0 flex-1 overflow-auto p-4 text-small whitespace-pre-wrap">
          {mail.text}
        </pre>
      ) : (
        // Its owner's HTML is shown as it is sent, so it may run nothing and reach nothing of the dashboard's.
        <iframe
          title="Preview of the mail"
          sandbox=""
          srcDoc={mail.html}
          className="min-h-0 w-full flex-1 bg-[#fff]"
        />
      )}
    </Card>
  );
}
