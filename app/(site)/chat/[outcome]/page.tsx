import { CircleAlert, CircleCheck, CircleSlash } from "lucide-react";
import { notFound } from "next/navigation";
import { Message } from "@/components/site/message";
import { ButtonLink } from "@/components/ui/button";

export const metadata = { title: "Add to Slack", robots: { index: false } };

const OUTCOMES = new Map([
  [
    "installed",
    {
      icon: CircleCheck,
      title: "The bot is back in Slack",
      text: "What it tracked is posted again. An admin can type /npmlink there to manage it from the dashboard.",
    },
  ],
  [
    "cancelled",
    { icon: CircleSlash, title: "Nothing was installed", text: "The install was cancelled in Slack." },
  ],
  [
    "failed",
    {
      icon: CircleAlert,
      title: "Slack did not finish the install",
      text: "Try again. If it keeps failing, this site's log has Slack's answer.",
    },
  ],
]);

export default async function InstallOutcomePage({ params }: { params: Promise<{ outcome: string }> }) {
  const { outcome } = await params;
  return (
    <Message {...(OUTCOMES.get(outcome) ?? notFound())}>
      {outcome === "installed" ? (
        <ButtonLink href="/dashboard">Go to the dashboard</ButtonLink>
      ) : (
        <ButtonLink href="/slack/install">Add to Slack</ButtonLink>
      )}
    </Message>
  );
}
