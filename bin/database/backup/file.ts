// A backup is a gzip stream of parts that each end with a NUL, which PostgreSQL's text never holds:
// the format's name, a JSON header, and then the rows of each table as COPY writes them.
import fs from "node:fs";
import { pipeline as connect, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import { constants, createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { SetupError } from "@/lib/platform/config";

const FORMAT = "shipbell-backup";
const VERSION = 1;
const END = "\0";
const CHUNK = 256 * 1024;

const headerSchema = z.object({
  takenAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  secretFingerprint: z.string(),
  secrets: z.object({ AUTH_SECRET: z.string().optional(), API_KEY: z.string().optional() }),
  sequences: z.record(z.string(), z.string()),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
});

export type Header = z.output<typeof headerSchema>;
export type Table = Header["tables"][number];
type Rows = AsyncIterable<Buffer>;

export const alreadyThere = (file: string) =>
  new SetupError(`${file} exists, and a backup never overwrites. Name another file.`);

/** The file appears whole or not at all, and only its owner can read it. */
export async function writeBackup(file: string, header: Header, rowsOf: (table: Table) => Rows) {
  async function* parts() {
    yield `${FORMAT} ${VERSION}${END}${JSON.stringify(header)}${END}`;
    for (const table of header.tables) {
      yield* rowsOf(table);
      yield END;
    }
  }
  const draft = `${file}.${process.pid}.partial`;
  const output = fs.createWriteStream(draft, { fd: fs.openSync(draft, "wx", 0o600), flush: true });
  const discard = () => fs.rmSync(draft, { force: true });
  process.once("exit", discard);
  try {
    await pipeline(parts, createGzip({ level: constants.Z_BEST_SPEED, chunkSize: CHUNK }), output);
    fs.linkSync(draft, file);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? alreadyThere(file) : error;
  } finally {
    process.off("exit", discard);
    discard();
  }
}

const foreign = (file: string) =>
  new SetupError(`${file} is not a Shipbell backup. Name a file that \`shipbell backup\` wrote.`);

const damaged = (file: string) =>
  new SetupError(`${file} is cut short or damaged. Copy it again, or use another backup.`);

async function* unpack(file: string): Rows {
  try {
    // An error in either stream reaches the loop.
    yield* connect(fs.createReadStream(file), createGunzip({ chunkSize: CHUNK }), () => {});
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall) throw new SetupError(`${file} cannot be read (${message}). Correct its name or its mode.`);
    throw message === "incorrect header check" ? foreign(file) : damaged(file);
  }
}

/** Reads the header. Each call of `nextPart` then gives the next table's rows, which must be read to their end. */
export async function openBackup(file: string) {
  const chunks = unpack(file)[Symbol.asyncIterator]();
  let rest: Buffer = (await chunks.next()).value ?? Buffer.alloc(0);

  async function* nextPart(): Rows {
    while (!rest.includes(END)) {
      yield rest;
      const next = await chunks.next();
      if (next.done) throw damaged(file);
      rest = next.value;
    }
    const part = rest.subarray(0, rest.indexOf(END));
    rest = rest.subarray(part.length + 1);
    yield part;
  }
  const nextText = async () => (await buffer(nextPart())).toString();

  // Before any part is gathered, as one of a foreign file may never end.
  if (rest.toString("latin1", 0, FORMAT.length) !== FORMAT) throw foreign(file);
  if ((await nextText()) !== `${FORMAT} ${VERSION}`)
    throw new SetupError(`${file} is in the format of a newer Shipbell. Restore it with that version.`);
  const text = await nextText();
  try {
    const isAtEnd = async () => rest.length === 0 && (await chunks.next()).done;
    return { header: headerSchema.parse(JSON.parse(text)), nextPart, isAtEnd };
  } catch {
    throw damaged(file);
  }
}

export const skip = (rows: Rows) => finished(Readable.from(rows).resume());

/** Reads a whole backup, up to gzip's checksum at its end, and returns its header. */
export async function verifyBackup(file: string) {
  const { header, nextPart, isAtEnd } = await openBackup(file);
  for (let left = header.tables.length; left > 0; left--) await skip(nextPart());
  if (!(await isAtEnd())) throw damaged(file);
  return header;
}
