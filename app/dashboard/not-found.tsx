import { Compass } from "lucide-react";
import { Message } from "@/components/site/message";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound() {
  return (
    <main className="page-width">
      <Message
        icon={Compass}
        title="Page not found"
        text="There is nothing at this address, or it belongs to a workspace that you are not in."
      >
        <title>Not found</title>
        <ButtonLink href="/dashboard">Go to your inbox</ButtonLink>
      </Message>
    </main>
  );
}
