// Draws what the stand-ins for Slack and Discord hold, much as those would.
import { toHtml } from "hast-util-to-html";
import { h } from "hastscript";
import MarkdownIt from "markdown-it";
import type { ChatMessage } from "@/e2e/stand-ins/chat";
import { config } from "@/lib/platform/config";
import { PACKAGE, type ChatStory } from "./story";

const EMOJI: Record<string, string> = { hourglass_flowing_sand: "⏳", memo: "📝", warning: "⚠️" };
const MEANING: Record<string, string> = {
  "⏳": "waiting for notes",
  "📝": "summarised",
  "⚠️": "no notes came",
};

const STYLE = `
:root{color-scheme:light dark;--line:light-dark(#e4e4e7,#303036);--muted:light-dark(#63636b,#a1a1aa);--wash:light-dark(#f4f4f5,#27272a);--ink:light-dark(#18181b,#fafafa);--paper:light-dark(#fff,#141416)}
*{box-sizing:border-box}
body{margin:0 auto;max-width:1100px;padding:24px 16px;font:15px/1.5 system-ui,sans-serif;background:light-dark(#fafafa,#09090b);color:var(--ink)}
h1{margin:16px 0 4px;font-size:26px;letter-spacing:-.02em}
h2{margin:0;padding:12px 16px;border-bottom:1px solid var(--line);font-size:15px}
p{margin:0;overflow-wrap:anywhere}
a{color:light-dark(#1264a3,#6cb6ff)}
code{padding:1px 4px;border-radius:4px;background:var(--wash);font:13px ui-monospace,monospace}
small,summary,.muted{color:var(--muted);font-weight:400}
summary{font-size:13px;cursor:pointer}
button{margin:16px 0 24px;padding:9px 16px;border:0;border-radius:8px;background:var(--ink);color:var(--paper);font:inherit;font-weight:500;cursor:pointer}
button:disabled{opacity:.6;cursor:default}
.rooms{display:grid;gap:16px;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr))}
section{border:1px solid var(--line);border-radius:12px;background:var(--paper)}
section>*:not(h2){margin:16px}
article{display:grid;gap:4px}
article article{margin-top:6px;padding-left:14px;border-left:2px solid var(--line)}
.reaction{justify-self:start;padding:1px 9px;border:1px solid var(--line);border-radius:12px;background:var(--wash);font-size:13px}`;

const FOLLOW_ALONG = `
let shown = document.querySelector("main").innerHTML;
setInterval(async () => {
  const page = new DOMParser().parseFromString(await (await fetch("/chat")).text(), "text/html");
  const fresh = page.querySelector("main").innerHTML;
  if (fresh !== shown) document.querySelector("main").innerHTML = shown = fresh;
}, 500);`;

const markdown = new MarkdownIt({ breaks: true });

/** Slack's links and bold, as Markdown. */
const fromSlack = (text: string) =>
  text.replace(/<([^<>|]+)\|([^<>]+)>/g, "[$2](<$1>)").replace(/(?<!\u200b)\*/g, "**");

function drawMessage(message: ChatMessage, platform: string): ReturnType<typeof h> {
  const body = (text: string) => ({
    type: "raw" as const,
    value: markdown.render(platform === "Slack" ? fromSlack(text) : text),
  });
  const time = new Date(message.at).toLocaleTimeString("en", { timeStyle: "short" });
  return h("article", [
    h("p", [h("b", "Shipbell "), h("small", message.edits.length ? `${time} · edited` : time)]),
    body(message.text) as never,
    ...message.edits.map((text) => h("details", [h("summary", "Before the edit"), body(text) as never])),
    ...message.reactions
      .map((name) => EMOJI[name] ?? name)
      .map((emoji) => h("span.reaction", `${emoji} ${MEANING[emoji]}`)),
    ...message.thread.map((reply) => drawMessage(reply, platform)),
  ]);
}

export function chatPage({ rooms, state }: ChatStory) {
  const { busy, awaitsNotes, version } = state();
  const next = awaitsNotes ? `Publish the notes of ${version} on GitHub` : `Publish ${version} on npm`;
  const main = h("main", [
    h("a", { href: config().BASE_URL }, "Back to the demo"),
    h("h1", "As it would be posted"),
    h(
      "p.muted",
      `${PACKAGE} reaches npm before its notes reach GitHub. The message goes out at once, and is completed when they do.`,
    ),
    h(
      "form",
      { method: "post", action: "/chat/step" },
      h("button", { disabled: busy }, busy ? "Posting…" : next),
    ),
    h(
      ".rooms",
      Object.entries(rooms).map(([platform, { name, messages }]) =>
        h("section", { ariaLabel: platform }, [
          h("h2", [`#${name} `, h("small", platform)]),
          ...messages.map((message) => drawMessage(message, platform)),
          messages.length ? null : h("p.muted", "Nothing is posted yet."),
        ]),
      ),
    ),
  ]);
  const head = h("head", [
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", "Chat · Shipbell demo"),
    h("style", STYLE),
  ]);
  const page = h("html", { lang: "en" }, [head, h("body", [main, h("script", FOLLOW_ALONG)])]);
  return `<!doctype html>${toHtml(page, { allowDangerousHtml: true })}`;
}
