import Negotiator from "negotiator";
import type { Actor } from "@/lib/accounts/actor";
import { handle, json, seeOther } from "./handle";

function prefersHtml(accept: string) {
  const preferred = new Negotiator({ headers: { accept } }).mediaType(["application/json", "text/html"]);
  return preferred === "text/html" && /text\/html/i.test(accept);
}

interface TokenAction {
  page: string;
  message: string;
  view(token: string): Promise<unknown>;
  act(actor: Actor, token: string): Promise<void>;
}

/** Tag Whisperer's links act on GET. A browser may be a mail scanner, so it is sent to the page, and HEAD only looks. */
export function tokenRoute({ page, message, view, act }: TokenAction) {
  const respond = (acts: boolean) =>
    handle<{ token: string }>(async ({ request, actor, params: { token } }) => {
      if (prefersHtml(request.headers.get("accept") ?? ""))
        return seeOther(`${page}/${encodeURIComponent(token)}`);
      await (acts ? act(actor, token) : view(token));
      return json({ message });
    });
  return { GET: respond(true), HEAD: respond(false) };
}
