"use client";

import { TriangleAlert } from "lucide-react";
import { Message } from "@/components/site/message";
import { Button } from "@/components/ui/button";

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <Message
      icon={TriangleAlert}
      title="Something went wrong"
      text="The fault is on our side. Try again in a moment."
    >
      <title>Something went wrong</title>
      <Button onClick={retry}>Try again</Button>
    </Message>
  );
}
