// Reads the database of Tag Whisperer, which Shipbell replaces.
import type pg from "pg";
import { hashToken } from "@/lib/platform/secrets";
import { sourceOf } from "@/lib/sources";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { tokenSchema } from "@/lib/subscriptions/tokens";
import { PAGE, type Incoming } from "./stage";

interface Row {
  id: number;
  email: string | null;
  name: string | null;
  tag: string | null;
  confirmed: boolean | null;
  confirm_token: string | null;
  unsubscribe_token: string | null;
}

type OnSkip = (id: number, reason: string) => void;

const github = sourceOf({ source: "github" });

/** The row as Shipbell takes it, or why it cannot. */
function convert(row: Row): Incoming | string {
  const email = emailAddress.safeParse(row.email).data;
  if (!email) return "its address is not valid";
  const name = row.name && github.parseName(row.name);
  if (!name) return "its repository's name is not valid";
  const [confirm, unsubscribe] = [row.confirm_token, row.unsubscribe_token].map(
    (token) => tokenSchema.safeParse(token).data,
  );
  if (!confirm || !unsubscribe) return "a token is not 64 lower-case hex digits";
  return {
    email,
    key: github.keyOf(name),
    name,
    tag: row.tag || null,
    confirmed: !!row.confirmed,
    confirm: hashToken(confirm).toString("hex"),
    unsubscribe: hashToken(unsubscribe).toString("hex"),
  };
}

/** Takes a read-only snapshot, which fails if the tables are not there, and returns its pages of good rows. */
export async function readTagWhisperer(client: pg.Client, onSkip: OnSkip) {
  await client.query(`
    BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    DECLARE incoming NO SCROLL CURSOR FOR
      SELECT subscriptions.id, email, owner || '/' || repo AS name, last_seen_tag AS tag, confirmed, confirm_token, unsubscribe_token
      FROM subscriptions LEFT JOIN repositories ON repositories.id = repository_id ORDER BY subscriptions.id`);

  async function* pages() {
    for (;;) {
      const { rows } = await client.query<Row>(`FETCH ${PAGE} FROM incoming`);
      if (rows.length === 0) break;
      yield rows.flatMap((row) => {
        const converted = convert(row);
        if (typeof converted !== "string") return converted;
        onSkip(row.id, converted);
        return [];
      });
    }
    await client.query("COMMIT");
  }
  return pages();
}
