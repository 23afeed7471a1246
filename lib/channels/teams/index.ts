import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { addressField, byAddress } from "../address-field";
import { alertOf, briefOf } from "../alert";
import { defineHook } from "../hook";
import { cardOf } from "./card";

const fields = z
  .object({
    url: addressField({
      host: /^https:\/\/[\w.-]+\.(logic\.azure\.(com|us)|api\.powerplatform\.com)$/,
      path: /[?&]sig=./,
      expected: "Paste a workflow's whole URL, with its sig=. Those at webhook.office.com no longer work.",
    }).meta({
      title: "Workflow URL",
      example: "https://example.environment.api.powerplatform.com/workflows/1234?sig=XXXX",
    }),
  })
  .meta({
    title: "Teams",
    description:
      "In the channel's menu, choose Workflows, then “Send webhook alerts to a channel”, and copy its URL.",
  });

const errorBody = z.object({ error: z.object({ code: z.string() }) });

export const teams = defineHook({
  id: "teams",
  service: "Teams",
  form: { fields, secret: ({ url }) => ({ url: url.href }) },
  identify: ({ url }) => byAddress(url, () => "Teams workflow"),
  // A workflow answers before it posts, so one that is throttled would lose messages unseen.
  // Teams lets a workflow's bot post 25 times in 300 s, which is the most that this allows.
  limits: { target: { count: 10, per: 200 * SECOND }, lane: { count: 50, per: SECOND } },
  projectsPerMessage: 15,
  render: (content, site) => ({ full: cardOf(alertOf(content, site)), lean: cardOf(briefOf(content, site)) }),
  request: (body, { url }) => ({ url, body }),
  read({ status, json }) {
    const cause = errorBody.safeParse(json).data?.error.code;
    return {
      cause,
      gone:
        (cause === "WorkflowTriggerIsNotEnabled" && "The workflow was turned off or deleted.") ||
        (status === 401 && "The workflow's URL is no longer valid."),
    };
  },
});
