import { bunLock } from "./bun-lock";
import type { Format } from "./manifest";
import { packageJson } from "./package-json";
import { packageLock } from "./package-lock";
import { pnpmLock } from "./pnpm-lock";
import { pnpmWorkspace } from "./pnpm-workspace";
import { yarnLock } from "./yarn-lock";

// A file whose name says nothing goes to the first whose shape it has, so the loosest shapes come last.
export const formats: Format[] = [bunLock, packageLock, packageJson, pnpmLock, pnpmWorkspace, yarnLock];
