import { DockerfileParser, Keyword, ModifiableInstruction, type Instruction } from "dockerfile-ast";
import { expand, imageRow } from "../common/images";
import { baseName, brokenFile, tooLarge, type Format, type ManifestFile, type Row } from "../manifest";

const NAMED = /^(?:(?:Docker|Container)file(?:[._-][\w.-]+)?|(?:.+\.)?(?:[Dd]ocker|[Cc]ontainer)file)$/;
const OTHER_KIND =
  /\.(?:dockerignore|md|txt|in|j2|jinja2?|te?mpl(?:ate)?|tpl|erb|json|ya?ml|sh|[jt]sx?|java|cs)$/;
/** The parser is made for editors, and is too slow for the general limit. */
const MOST_MEGABYTES = 1;

function instructionsOf(file: ManifestFile, upload: ManifestFile[]) {
  const size = upload.reduce((sum, { format, text }) => sum + (format === file.format ? text.length : 0), 0);
  if (size > MOST_MEGABYTES * 2 ** 20)
    throw tooLarge(file, `Dockerfiles may be at most ${MOST_MEGABYTES} MB together.`);
  // The parser would compare every comment with every stage.
  const escape = /^(?:#.*\n){0,2}#[ \t]*escape[ \t]*=[ \t]*`/i.test(file.text) ? "`" : "\\";
  const text = `# escape=${escape}\n${file.text.replace(/^[ \t]*#.*/gm, "")}`;
  // It does not know that a space may come before a heredoc's name.
  const lines = new Set(text.split("\n").map((line) => line.trim()));
  const tight = text.replace(/(<<-?) (["']?(\w+))/g, (all, sign, word, name) =>
    lines.has(name) ? sign + word : all,
  );
  return DockerfileParser.parse(tight).getInstructions();
}

const unquoted = (text: string) => text.replace(/["']/g, "");
const wordsOf = (instruction: Instruction) =>
  instruction.getArguments().map((word) => unquoted(word.getValue()));

/** What `COPY --from` and `RUN --mount` read from. */
function mountedBy(instruction: Instruction) {
  const flags = instruction instanceof ModifiableInstruction ? instruction.getFlags() : [];
  return flags.flatMap(
    (flag) =>
      /^(?:mount=(?:.*,)?)?from=([^,]+)/.exec(unquoted(`${flag.getName()}=${flag.getValue()}`))?.[1] ?? [],
  );
}

function read(file: ManifestFile, upload: ManifestFile[]) {
  const rows: Row[] = [];
  const mounted: string[] = [];
  const values = new Map<string, string>();
  const stages = new Set(["scratch"]);
  const addImage = (written: string) => {
    if (!stages.has(expand(written, values).toLowerCase())) rows.push(imageRow(written, values));
  };
  let isInStage = false;

  for (const instruction of instructionsOf(file, upload)) {
    const keyword = instruction.getKeyword();
    // Lines count from 0, and one was put before them.
    const { line } = instruction.getRange().start;
    if (!Object.hasOwn(Keyword, keyword))
      throw brokenFile(file, "A Dockerfile has no such instruction.", line);
    if (keyword === Keyword.FROM) {
      const [image, ...rest] = wordsOf(instruction);
      if (!image || (rest.length > 0 && (rest.length !== 2 || rest[0]!.toUpperCase() !== "AS")))
        throw brokenFile(file, "Write this as `FROM image` or `FROM image AS name`.", line);
      addImage(image);
      if (rest[1]) stages.add(rest[1].toLowerCase());
      isInStage = true;
    } else if (keyword === Keyword.ARG && !isInStage) {
      for (const [, name, value] of wordsOf(instruction).map((word) => /^(\w+)=(.*)/.exec(word) ?? []))
        if (name) values.set(name, expand(value!, values));
    } else for (const from of mountedBy(instruction)) mounted.push(from);
  }
  if (!isInStage) throw brokenFile(file, "It has no FROM line.");
  // These may name a later stage, or give its number.
  mounted.filter((from) => !/^\d+$/.test(from)).forEach(addImage);
  return { rows };
}

export const dockerfile: Format = {
  id: "dockerfile",
  title: "Dockerfile",
  isNamed: (path) => NAMED.test(baseName(path)) && !OTHER_KIND.test(path),
  isShaped: ({ text }) => /^(?:FROM|ARG) /.test(/^[^#\s].*/m.exec(text)?.[0] ?? ""),
  read,
};
