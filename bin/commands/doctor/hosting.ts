import { pingCache } from "@/lib/platform/cache";
import { config } from "@/lib/platform/config";
import { MEGABYTE, request } from "@/lib/platform/http";
import { causeOf } from "../installation";
import { ok, PATIENCE, warning, type Check } from "./finding";

const CACHES = {
  upstash: "Upstash keeps what is written.",
  redis: "Redis keeps what is written.",
  memory: "Each process uses its own memory.",
};

export const cacheCheck: Check = {
  service: "Cache",
  mend: "Correct REDIS_URL or the UPSTASH_REDIS_REST settings, or unset them. Shipbell works on without it.",
  run: async () => [ok(CACHES[await pingCache()])],
};

export const siteCheck: Check = {
  service: "Site",
  mend: "Start Shipbell, or correct BASE_URL, to which links in mail lead.",
  async run() {
    const url = `${config().BASE_URL}/health`;
    try {
      const { status, text } = await request(url, { timeout: PATIENCE, maxBytes: MEGABYTE });
      if (text === '{"status":"ok"}') return [ok(`${url} answers.`)];
      return [warning(`${url} answers ${status}, and not as Shipbell does. ${siteCheck.mend}`)];
    } catch (error) {
      // Only a warning: the site may be stopped on purpose, or out of this machine's reach.
      return [warning(`${url} does not answer. ${causeOf(error)}. ${siteCheck.mend}`)];
    }
  },
};
