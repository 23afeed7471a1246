import { config } from "@/lib/platform/config";

export const KEY_SYNC_PATH = "/api/v1/stacks/sync";

const forShell = (word: string) => (/^[\w./@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function fieldFor(path: string) {
  const file = /^[\w./@-]+$/.test(path) ? path : `"${path.replace(/["\\]/g, "\\$&")}"`;
  // curl would send the name without its folders, which tell which lockfile a manifest belongs to.
  return `-F ${forShell(`f=@${file}${path.includes("/") ? `;filename=${file}` : ""}`)}`;
}

/** The line that sends these files from CI, and fails the job if they are refused. */
export function syncCommand(paths: string[]) {
  const fields = [...new Set(paths.length ? paths : ["package-lock.json"])].map(fieldFor).join(" ");
  return `curl -sS --fail-with-body -H "X-API-Key: $SHIPBELL_KEY" ${fields} ${config().BASE_URL}${KEY_SYNC_PATH}`;
}
