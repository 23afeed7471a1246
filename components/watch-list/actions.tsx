"use client";

import { Download, Rss, Upload } from "lucide-react";
import { useState } from "react";
import { PageLink } from "@/components/dashboard/page-link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button, ButtonLink } from "@/components/ui/button";
import { ImportSheet, type ImportSheetProps } from "./import-sheet";

const look = { variant: "secondary", size: "small" } as const;

export function WatchListActions(props: ImportSheetProps) {
  const { api, base } = useWorkspace();
  const [importing, setImporting] = useState(false);
  return (
    <>
      <PageLink href={`${base}/settings/feed`} size="small">
        <Rss /> Feed
      </PageLink>
      <ButtonLink {...look} href={`${api}/watch-list`} download>
        <Download /> Export
      </ButtonLink>
      <Button {...look} onClick={() => setImporting(true)}>
        <Upload /> Import a file
      </Button>
      {importing && <ImportSheet {...props} onClose={() => setImporting(false)} />}
    </>
  );
}
