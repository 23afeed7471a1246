import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/e2e/support/product";

test("`prepare` sets out to build for `npm pack`, once, and not for an install in the checkout", () => {
  // With no dependencies it needs no registry, and gets no further than announcing the build's first steps.
  const cwd = temporaryFolder();
  const { name, version, scripts } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  fs.writeFileSync(path.join(cwd, "package.json"), JSON.stringify({ name, version, scripts }));
  fs.cpSync("bin", path.join(cwd, "bin"), { recursive: true });
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  const npm = (command) => {
    const { status, stdout } = spawnSync("npm", [command], { cwd, env, encoding: "utf8" });
    return { status, steps: stdout.match(/^\w+(?=.*…$)/gm) ?? [] };
  };

  expect(npm("install")).toEqual({ status: 0, steps: [] });
  expect(npm("ci")).toEqual({ status: 0, steps: [] });
  expect(npm("pack").steps).toEqual(["Installing", "Generating"]);
});
