import pTimeout from "p-timeout";
import { SECOND } from "@/lib/platform/clock";
import { config, SetupError } from "@/lib/platform/config";
import { causeOf } from "../installation";
import { botChecks } from "./bots";
import { databaseCheck, readDatabase } from "./database";
import { LEVELS, ok, PATIENCE, problem, type Check, type Finding } from "./finding";
import { githubCheck } from "./github";
import { cacheCheck, siteCheck } from "./hosting";
import { mailChecks } from "./mail";
import { osvCheck } from "./osv";
import { schedulerCheck } from "./scheduler";

async function findingsOf({ run, mend }: Check) {
  // Longer than a request's own limit, whose error says more.
  const milliseconds = PATIENCE + 5 * SECOND;
  try {
    return await pTimeout(run(), { milliseconds, message: `No answer within ${milliseconds / SECOND} s` });
  } catch (error) {
    return [problem(error instanceof SetupError ? error.message : `It failed (${causeOf(error)}). ${mend}`)];
  }
}

/** A service's error can quote what it was sent. A very short secret would match ordinary words. */
function hideSecrets(text: string) {
  for (const [name, value] of Object.entries(config())) {
    if (/_(TOKEN|KEY|SECRET)$/.test(name) && typeof value === "string" && value.length >= 8)
      text = text.replaceAll(value, `[${name}]`);
  }
  return text;
}

/** Prints a service's line, with the worst first. */
function print(service: string, findings: Finding[]) {
  const sorted = findings.toSorted((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
  const { level } = sorted[0]!;
  if (level === "problem") process.exitCode = 1;
  const text = sorted.map((finding) => finding.text).join(" ");
  console.log(`${level.padEnd(9)}${service.padEnd(11)}${text.replace(/\s+/g, " ")}`);
}

export async function doctor() {
  try {
    config();
  } catch (error) {
    return print("Settings", [problem((error as SetupError).message)]);
  }
  print("Settings", [ok("All are valid.")]);

  // QStash's SDK prints each refusal as well as throwing it.
  console.error = () => {};
  const database = readDatabase();
  const capacity = pTimeout(database, { milliseconds: PATIENCE }).then(
    (state) => state?.capacity,
    () => undefined,
  );
  const checks = [
    databaseCheck(database),
    githubCheck(capacity),
    osvCheck,
    ...mailChecks(),
    ...botChecks(),
    cacheCheck,
    schedulerCheck(),
    siteCheck,
  ];
  const running = checks.map((check) => [check.service, findingsOf(check)] as const);
  for (const [service, findings] of running)
    print(
      service,
      (await findings).map(({ level, text }) => ({ level, text: hideSecrets(text) })),
    );
  // A service that never answered still holds its connection.
  process.stdout.write("", () => process.exit());
}
