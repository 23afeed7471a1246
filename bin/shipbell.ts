#!/usr/bin/env node
import { parseArgs } from "node:util";
import { loadDotEnv } from "./system/dotenv.mjs";
import { fail, stopWithParent } from "./system/exit.mjs";

interface Command {
  summary: string;
  /** As help shows them. Those in brackets may be left out. */
  operands?: string[];
  flag?: string;
  /** Imports its own code, so that no command waits for another's to load. */
  run(operands: string[], flagged: boolean): Promise<void>;
}

const commands: Record<string, Command> = {
  start: {
    summary: "Migrate the database and serve the site (the default)",
    run: async () => (await import("./launcher/start")).start(),
  },
  worker: {
    summary: "Scan and send, and serve no pages",
    run: async () => (await import("./commands/worker")).worker(),
  },
  "login-link": {
    summary: "Print a one-time link that signs in the operator, or this address",
    operands: ["[EMAIL]"],
    run: async ([email]) => (await import("./commands/login-link")).loginLink(email),
  },
  doctor: {
    summary: "Check each configured service, and say what to mend",
    run: async () => (await import("./commands/doctor")).doctor(),
  },
  backup: {
    summary: "Write the data and the generated secrets to a new file",
    operands: ["[FILE]"],
    run: async ([file]) => (await import("./commands/backup")).backup(file),
  },
  restore: {
    summary: "Load a backup into an empty installation, with sending paused",
    operands: ["FILE"],
    run: async ([file]) => (await import("./commands/restore")).restore(file!),
  },
  resume: {
    summary: "Send again after a restore, or first drop what may have gone out already",
    flag: "discard-queued",
    run: async (_, discardQueued) => (await import("./commands/resume")).resume(discardQueued),
  },
  import: {
    summary: "Take over Tag Whisperer's subscribers and their links",
    operands: ["tag-whisperer", "URL"],
    run: async ([system, url]) => (await import("./commands/import")).importFrom(system!, url!),
  },
  help: { summary: "Show this list", run: async () => console.log(help()) },
};

function usage(name: string) {
  const { operands = [], flag } = commands[name]!;
  return [name, ...operands, ...(flag ? [`[--${flag}]`] : [])].join(" ");
}

function help(): string {
  const lines = Object.entries(commands).map(
    ([name, { summary }]) => `  ${usage(name).padEnd(27)}${summary}`,
  );
  return `Usage: shipbell [command]\n\n${lines.join("\n")}\n\nSettings come from the environment and from .env.`;
}

function parse(name: string, args: string[]) {
  const { operands = [], flag } = commands[name]!;
  const { positionals, values } = parseArgs({ args, strict: false });
  const needed = operands.filter((operand) => !operand.startsWith("[")).length;
  const flags = Object.entries(values);
  const fits = positionals.length >= needed && positionals.length <= operands.length;
  if (fits && flags.every(([given, value]) => given === flag && value === true))
    return [positionals, flags.length > 0] as const;
  return fail(
    usage(name) === name
      ? `\`shipbell ${name}\` takes no arguments. Settings such as PORT go in the environment or .env.`
      : `Usage: shipbell ${usage(name)}`,
  );
}

const given = process.argv.slice(2);
const [name = "start", ...args] = given.includes("--help") || given.includes("-h") ? ["help"] : given;
if (!Object.hasOwn(commands, name)) {
  // What is not a word may be a URL with a password in it.
  fail(
    `There is no ${/^[\w-]+$/.test(name) ? `command "${name}"` : "such command"}. \`shipbell help\` lists them.`,
  );
}

// npx starts it through a shell, which passes no signal on.
if (process.env.npm_command === "exec") stopWithParent();
loadDotEnv();
await commands[name]!.run(...parse(name, args)).catch(fail);
