import { z } from "zod";
import { HOUR, SECOND } from "@/lib/platform/clock";
import { addressField } from "../address-field";
import { titleOf } from "../alert";
import { defineHook, withinBytes } from "../hook";
import { plainAlert, plainBrief } from "../plain-text";

const fields = z
  .object({
    url: addressField({
      path: /^[^?]*\/[\w-]{1,64}$/,
      expected: "Enter a topic's address, such as https://ntfy.sh/my-releases-7f3a.",
    }).meta({
      title: "Topic URL",
      description: "Anyone who knows an open topic's name can read it, so make it hard to guess.",
      example: "https://ntfy.sh/my-releases-7f3a",
    }),
    token: z
      .string()
      .trim()
      .regex(/^tk_\w{1,64}$/, "An access token begins with tk_.")
      .optional()
      .meta({ title: "Access token", description: "For a topic that is protected." }),
  })
  .meta({
    title: "ntfy",
    description: "Subscribe to a topic in the ntfy app, on ntfy.sh or a server of your own.",
  });

/** A longer message would become an attachment. */
const MAX_BYTES = 4096;
const DAILY_QUOTA_SPENT = 42908;

const topicOf = (url: string) => url.split("/").at(-1);

const errorBody = z.object({ code: z.number() });

export const ntfy = defineHook({
  id: "ntfy",
  service: "ntfy",
  form: { fields, secret: ({ url, token }) => ({ url: url.href, token }) },
  identify({ url }) {
    // However it is spelled, one topic has one allowance.
    const { hostname, port } = new URL(url);
    const server = `${hostname.replace(/\.$/, "")}:${port}`;
    return { target: `${server}/${topicOf(url)}`, lane: server, label: `ntfy at ${hostname}` };
  },
  // Naming an open topic shows no consent. A server allows a sender 60 at once, and then one every 5 s.
  limits: { target: { count: 20, per: HOUR }, lane: { count: 55, per: 55 * 5.1 * SECOND } },
  selfHosted: true,
  projectsPerMessage: 15,
  render(content, site) {
    const { title, url: click } = titleOf(content, site);
    return {
      full: { title, click, message: withinBytes(MAX_BYTES, (limit) => plainAlert(content, site, limit)) },
      lean: { title, click: undefined, message: plainBrief(content, site, MAX_BYTES / 4) },
    };
  },
  request: (body, { url, token }) => ({
    // JSON is posted to the server's root.
    url: new URL(".", url).href,
    body: { topic: topicOf(url), ...body },
    headers: token ? { authorization: `Bearer ${token}` } : undefined,
  }),
  read({ status, json }) {
    const code = errorBody.safeParse(json).data?.code;
    return {
      cause: code && `code ${code}`,
      gone: !!code && (status === 401 || status === 403) && "The topic needs a valid access token.",
      retryAfter: code === DAILY_QUOTA_SPENT ? HOUR : undefined,
    };
  },
});
