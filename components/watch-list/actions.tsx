"use client";

import { Download, Rss, Upload } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button, buttonClass } from "@/components/ui/button";
import { ImportSheet, type ImportSheetProps } from "./import-sheet";

const look = { variant: "secondary", size: "small" } as const;

export function WatchListActions(props: ImportSheetProps) {
  const { api, base } = useWorkspace();
  const [importing, setImporting] = useState(false);
  return (
    <>
      <Link href={`${base}/settings/feed`} className={buttonClass(look)}>
        <Rss /> Feed
      </Link>
      <a href={`${api}/watch-list`} download className={buttonClass(look)}>
        <Download /> Export
      </a>
      <Button {...look} onClick={() => setImporting(true)}>
        <Upload /> Import a file
      </Button>
      {importing && <ImportSheet {...props} onClose={() => setImporting(false)} />}
    </>
  );
}
