// What headings and statuses mean, in people's own files and in the exports of other newsletter tools.
import { keyOf } from "./cells";

const HEADINGS = {
  email:
    /^(subscriber_|contact_|user_|adresse_)?(e_?mail|mail|courriel|correo)(_?(address|adresse|electronico))?(e?s)?$/,
  name: /^((full|display|subscriber|contact)_?)?name$|^nombre$/,
  firstName: /^((first|given)_?name|first|fname|forename|vorname|prenom)$/,
  lastName: /^((last|family)_?name|last|lname|surname|nachname|nom|apellidos?)$/,
  status: /^((subscription|subscriber|member|email|email_marketing)_)?status$/,
  /** Anything but "no" in it means that they left. */
  unsubscribed: /^(unsubscribed(_at|_on)?|unsub_time|clean_time|opt(ed)?_?out|blocklisted)$/,
  /** "No" in it means that they left. */
  subscribed: /^(subscribed(_to_emails)?|accepts_email_marketing)$/,
  /** Another tool's bookkeeping, which is no personal field. */
  ignored:
    /^$|^(uuid|id|attrib(ute)?s|(created|updated)_at|member_rating|(optin|confirm|unsub|clean)_.+|latitude|longitude|gmtoff|dstoff|cc|last_changed|leid|euid)$/,
};

export type Use = keyof typeof HEADINGS | "field";

export function meaningOf(heading: string): Use {
  const key = keyOf(heading);
  return (
    (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).find((use) => HEADINGS[use].test(key)) ?? "field"
  );
}

/** Such as "Work e-mail". */
export const mentionsMail = (heading: string) =>
  /mail|courriel|correo/i.test(heading) && !heading.includes("@");

/** Statuses that mean the same under any heading, or none. */
export const PLAINLY_LEFT = /^(unsubscribed|bl[oa]cklisted)$/i;

export const LEFT = /unsub|bl[oa]ck|cleaned|bounce|complain|spam|junk|suppress|opt(ed)?.?out/i;
/** No consent, but no refusal either: "inactive" may be said of a customer, and an unsubscribe cannot be taken back. */
export const NOT_TAKEN =
  /pending|unconfirmed|no[nt].?(subscribed|confirmed)|transactional|disabled|inactive|cancel/i;
export const NO = /^(no?|false|0)$/i;
