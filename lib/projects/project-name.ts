import { z } from "zod";
import { sources } from "@/lib/sources";
import type { ProjectName } from "./look-up-project";

export const NAME_HINT = "Enter a GitHub repository as owner/name, or paste its link.";

/** What someone typed or pasted, as a source and a name in it. */
export const projectName = z
  .string(NAME_HINT)
  .max(2000, { error: NAME_HINT, abort: true })
  .transform((text, context): ProjectName => {
    for (const source of sources) {
      const name = source.parseName(text);
      if (name) return { source, name };
    }
    context.addIssue(NAME_HINT);
    return z.NEVER;
  });
