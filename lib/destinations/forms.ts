// The channels to which a member adds a destination by filling in a form.
import { z } from "zod";
import { channels } from "@/lib/channels";
import { emailAddress } from "@/lib/subscriptions/email-address";

const NAME_LENGTH = 60;

const emailRequest = z
  .object({
    channel: z.literal("email").optional(),
    target: emailAddress.meta({
      title: "Email address",
      description:
        "Unless it is your own, it is mailed a link, and gets alerts once someone there agrees. An address is sent at most 5 links a day.",
      example: "releases@example.com",
    }),
  })
  .meta({ title: "Email" });

const name = z
  .string()
  .trim()
  .regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]+$/u, "Enter a name on one line.")
  .max(NAME_LENGTH, `Use at most ${NAME_LENGTH} characters.`)
  .optional()
  .meta({ title: "Name", description: "What it is called here. Its address is never shown again." });

const forms = channels.flatMap(({ id, form }) =>
  form
    ? { id, form, request: form.fields.extend({ channel: z.literal(id), name }).meta(form.fields.meta()!) }
    : [],
);

export const destinationRequest = z
  .discriminatedUnion(
    "channel",
    [emailRequest, ...forms.map(({ request }) => request)],
    `Choose one of: email, ${forms.map(({ id }) => id).join(", ")}.`,
  )
  .meta({ example: { channel: "email", target: "releases@example.com" } });

function describe(channel: string, request: z.ZodObject) {
  const { title, description, properties, required } = z.toJSONSchema(request, { io: "input" });
  const fields = Object.entries(properties as Record<string, Record<string, string>>)
    .filter(([field]) => field !== "channel")
    .map(([field, { title, description, example }]) => ({
      name: field,
      label: title!,
      hint: description,
      placeholder: example,
      optional: !required?.includes(field),
    }));
  return { channel, title: title!, help: description, fields };
}

/** What the dashboard's dialog draws. */
export const describeForms = () => [
  { ...describe("email", emailRequest), lookUp: undefined, signed: false },
  ...forms.map(({ id, form: { lookUp, renew }, request }) => ({
    ...describe(id, request),
    lookUp: lookUp && { field: lookUp.field, action: lookUp.action },
    signed: !!renew,
  })),
];

export type FormView = ReturnType<typeof describeForms>[number];
