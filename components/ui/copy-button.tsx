"use client";

import { Copy } from "lucide-react";
import { toast } from "sonner";
import { Button } from "./button";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast.success("Copied");
    } catch {
      toast.error("The browser did not allow copying. Select the text and copy it yourself.");
    }
  }
  return (
    <Button type="button" variant="secondary" size="small" className="shrink-0" onClick={copy}>
      <Copy /> {label}
    </Button>
  );
}
