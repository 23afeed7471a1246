import { operatorLink } from "@/lib/accounts/operator-link";
import { required } from "@/lib/platform/config";
import { withDatabase } from "../database/connect";

/** The banner's link, stored without Prisma, which would take longer to load than the rest of the start. */
export async function storeOperatorLink() {
  const { url, row } = operatorLink(null);
  await withDatabase(required("DATABASE_URL"), (client) =>
    client.query(
      'INSERT INTO "SignInLink" ("tokenHash", email, "fromOperator", "expiresAt") VALUES ($1, $2, $3, $4)',
      [row.tokenHash, row.email, row.fromOperator, row.expiresAt.toISOString()],
    ),
  );
  return url;
}
