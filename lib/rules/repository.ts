import { z } from "zod";

const HOSTS: Record<string, string> = {
  "github.com": "github",
  "gitlab.com": "gitlab",
  "codeberg.org": "gitea",
};
const LINK = /^(?:https?:\/\/)?(?:www\.)?(github\.com|gitlab\.com|codeberg\.org)\/([^?#]+)/;
/** An owner has no dot, so none can be taken for another host. */
const KEY = /^(?:(?:github|gitea):[\w-]+\/\.?[\w-][\w.-]*|gitlab:[\w-]+(?:\/\.?[\w-][\w.-]*)+)$/;

function asKey(typed: string) {
  const text = typed.trim().toLowerCase();
  const [, host = "", path = ""] = LINK.exec(text) ?? [];
  const repository = host === "gitlab.com" ? path.split("/-/")[0] : path.split("/").slice(0, 2).join("/");
  const key = host ? `${HOSTS[host]}:${repository}` : text.replace(/^(?=[^:]+$)/, "github:");
  return key.replace(/(?:\.git)?\/?$/, "");
}

/** A repository that a follower names, stored as `Project.repository` is. */
export const namedRepository = z
  .string()
  .max(200, { error: "Use at most 200 characters.", abort: true })
  .overwrite(asKey)
  .refine((key) => !key || KEY.test(key), "Enter owner/name, or a link to GitHub, GitLab or Codeberg.");
