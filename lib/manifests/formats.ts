import { bunLock } from "./bun-lock";
import { cargoLock } from "./cargo-lock";
import { cargoToml } from "./cargo-toml";
import { compose } from "./compose";
import { cyclonedx } from "./cyclonedx";
import { dockerfile } from "./dockerfile";
import { githubActions } from "./github-actions";
import { goMod } from "./go-mod";
import type { Format } from "./manifest";
import { packageJson } from "./package-json";
import { packageLock } from "./package-lock";
import { pnpmLock } from "./pnpm-lock";
import { pnpmWorkspace } from "./pnpm-workspace";
import { poetryLock } from "./poetry-lock";
import { pyproject } from "./pyproject";
import { requirements } from "./requirements";
import { spdx } from "./spdx";
import { uvLock } from "./uv-lock";
import { yarnLock } from "./yarn-lock";

// A file whose name says nothing goes to the first whose shape it has, so the loosest shapes come last.
export const formats: Format[] = [
  cyclonedx,
  spdx,
  bunLock,
  packageLock,
  packageJson,
  pnpmLock,
  pnpmWorkspace,
  yarnLock,
  uvLock,
  poetryLock,
  cargoLock,
  pyproject,
  cargoToml,
  goMod,
  githubActions,
  compose,
  dockerfile,
  requirements,
];
