import { db } from "@/lib/platform/db";
import { operatorLink } from "./operator-link";

/** The URL of a link that signs this address in, or with null the operator. For whoever runs the machine: nothing is mailed. */
export async function issueLoginLink(email: string | null) {
  const { url, row } = operatorLink(email);
  await db().signInLink.create({ data: row });
  return url;
}
