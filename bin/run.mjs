// What the npm scripts run. An old Node.js would fail on the imports, so they come after this check.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `Shipbell needs Node.js 20.19 or later, and this is ${process.version}. Install a newer one.`,
  );
  process.exit(1);
}

const { runScript } = await import("./bootstrap/scripts.mjs");
await runScript(process.argv.splice(2, 1).join());

export {};
