#!/usr/bin/env node
import { start } from "./launcher/start";
import { loadDotEnv } from "./system/dotenv.mjs";
import { fail } from "./system/exit.mjs";

type Command = { summary: string; run: () => Promise<void> };

const commands = new Map<string, Command>([
  ["start", { summary: "Migrate the database and serve the site (the default)", run: () => start() }],
  ["help", { summary: "Show this list", run: async () => console.log(help()) }],
]);

function help(): string {
  const lines = [...commands].map(([name, { summary }]) => `  ${name.padEnd(8)}${summary}`);
  return `Usage: shipbell [command]\n\n${lines.join("\n")}\n\nSettings come from the environment and from .env.`;
}

const [name = "start", ...args] = process.argv.slice(2);
const command =
  commands.get(name === "--help" || name === "-h" ? "help" : name) ??
  fail(`There is no command "${name}". \`shipbell help\` lists them.`);
if (args.length > 0)
  fail(`\`shipbell ${name}\` takes no arguments. Settings such as PORT go in the environment or .env.`);

loadDotEnv();
await command.run().catch(fail);
