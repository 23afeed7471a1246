import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Message } from "./message";
import { Status404 } from "./status-404";

interface BadLinkProps {
  title: string;
  text: ReactNode;
  /** Where to get a link that works. */
  mend?: { href: string; label: string };
}

/** What a mailed link's page shows when its token names nothing. */
export function BadLink({ title, text, mend }: BadLinkProps) {
  return (
    <Status404>
      <Message icon={Unlink} title={title} text={text}>
        <ButtonLink href={mend?.href ?? "/"} variant={mend ? "primary" : "secondary"}>
          {mend?.label ?? "Go to the start page"}
        </ButtonLink>
      </Message>
    </Status404>
  );
}
