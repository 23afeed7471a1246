import { isIPv6 } from "node:net";
import { grpcState } from "@/lib/grpc/state";
import { config } from "@/lib/platform/config";
import { mailboxKey } from "@/lib/platform/secrets";

export type BannerLine = [label: string, text: string];

function mailLines(): BannerLine[] {
  const { mailTransport, BASE_URL, EMAIL_FROM } = config();
  if (mailTransport === "mailbox") return [["Mailbox", `${BASE_URL}/mailbox/${mailboxKey()}`]];
  if (mailTransport === "none") return [["Warning", "Mail waits until RESEND_API_KEY or SMTP_URL is set."]];
  if (EMAIL_FROM) return [];
  return [["Warning", "EMAIL_FROM is not set, and your mail provider may refuse the default sender."]];
}

function grpcLines(): BannerLine[] {
  const { HOST, GRPC_PORT } = config();
  if (!GRPC_PORT) return [];
  if (grpcState.whyOff) return [["gRPC", `is off. ${grpcState.whyOff}`]];
  return [["gRPC", `${isIPv6(HOST) ? `[${HOST}]` : HOST}:${GRPC_PORT}`]];
}

export function banner(loginLink: string, apiKeyFile: string | undefined, extra: BannerLine[]) {
  const { BASE_URL } = config();
  const lines: BannerLine[] = [
    ["Site", BASE_URL],
    ["Sign in", loginLink],
    ["", "It works once, within an hour. `shipbell login-link` makes another."],
    ...mailLines(),
    ["API docs", `${BASE_URL}/api-docs`],
    ...grpcLines(),
    ["API key", apiKeyFile ? `in ${apiKeyFile}` : "as set in API_KEY"],
    ...extra,
  ];
  const width = Math.max(...lines.map(([label]) => label.length));
  const table = lines.map(([label, text]) => `  ${label.padEnd(width)}  ${text}\n`).join("");
  return `\nShipbell is ready. Ctrl-C stops it.\n\n${table}\n`;
}
