import { z } from "zod";
import { MINUTE, SECOND } from "@/lib/platform/clock";
import { addressField, byAddress } from "../address-field";
import { titleOf } from "../alert";
import { defineHook } from "../hook";
import { plainAlert, plainBrief } from "../plain-text";

// Only a saved configuration is taken. With Apprise URLs of their own, a user could send the server anywhere.
const fields = z
  .object({
    url: addressField({
      path: /^[^?]*\/notify\/[\w-]{1,128}\/?$/,
      expected: "Enter an address that ends in /notify/ and a configuration's key.",
    }).meta({
      title: "Notify URL",
      description: "For basic authentication, put user:password@ before the host.",
      example: "https://apprise.example.com/notify/my-key",
    }),
    tag: z
      .string()
      .trim()
      .regex(/^[\w ,-]{1,100}$/, "Use up to 100 letters, digits, dashes, spaces and commas.")
      .optional()
      .meta({ title: "Tag", description: "Only the services with this tag. Left empty, all of them." }),
  })
  .meta({
    title: "Apprise",
    description:
      "For Matrix, Gotify, Pushover and more. Save their URLs under a key on your Apprise API server.",
  });

/** Most services behind it take this much. For the others it shortens the text only if their URLs ask it to. */
const LIMIT = 1800;

/** It passes the text on to chats that would obey a mention, or a link with a label. */
const inert = (text: string) =>
  text.replace(/@(?=everyone|here|room|channel|all)|<(?=[@!#]|https?:)|\](?=\()/gi, "$&\u200b");

export const apprise = defineHook({
  id: "apprise",
  service: "Apprise",
  form: { fields, secret: ({ url, tag = "all" }) => ({ url: url.href, tag }) },
  identify: ({ url, tag }) => ({
    ...byAddress(url, (host) => `Apprise at ${host}`),
    target: `${url} ${tag}`,
  }),
  limits: { target: { count: 60, per: 10 * MINUTE }, lane: { count: 10, per: SECOND } },
  selfHosted: true,
  projectsPerMessage: 8,
  render(content, site) {
    const title = inert(titleOf(content, site).title);
    return {
      full: { title, body: inert(plainAlert(content, site, LIMIT)) },
      lean: { title, body: inert(plainBrief(content, site, LIMIT)) },
    };
  },
  request: (body, { url, tag }) => ({ url, body: { ...body, tag, type: "info", format: "text" } }),
  read: ({ status }) => ({
    gone: status === 204 && "It has no configuration under this key.",
    // Another try would repeat the message on the services that took it.
    failed:
      status === 424 && "A service behind it refused the message, or none has the tag. Its log says which.",
  }),
});
