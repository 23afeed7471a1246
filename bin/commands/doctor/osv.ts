import pTimeout from "p-timeout";
import { queryBatch } from "@/lib/osv/client";
import { causeOf } from "../installation";
import { ok, PATIENCE, warning, type Check } from "./finding";

export const osvCheck: Check = {
  service: "OSV",
  mend: "Stacks are not checked for advisories until it answers. Check OSV_API_URL and the network.",
  run: () =>
    pTimeout(queryBatch([{ package: { ecosystem: "npm", name: "shipbell" }, version: "0.0.0" }]), {
      milliseconds: PATIENCE,
      message: "OSV did not answer",
    }).then(
      () => [ok("It answers a query.")],
      // Only a warning: a site with no stacks does not need it.
      (error: unknown) => [warning(`${causeOf(error)}. ${osvCheck.mend}`)],
    ),
};
