import { imageRow } from "../common/images";
import { WHY } from "../common/rows";
import { entriesOf, fieldsOf, listOf, textOf, type Fields } from "../common/values";
import { documentsOf, isNull } from "../common/yaml";
import { baseName, type Format, type Row } from "../manifest";

/** `!reset` is followed by one of the empty values. */
const isGiven = (value: unknown) =>
  typeof value === "string" ? !isNull(value) : entriesOf(value).length > 0;

const isBuilt = ({ build, pull_policy }: Fields) => isGiven(build) && pull_policy !== "always";

function rowsOf(document: Fields): Row[] {
  // The first form of the file has its services at the top.
  const services = entriesOf(document.services ?? document)
    .filter(([name]) => !name.startsWith("x-"))
    .map(([name, service]) => ({ name, service: fieldsOf(service) }));
  const built = new Set(
    services.filter(({ service }) => isBuilt(service)).map(({ service }) => service.image),
  );
  return services.flatMap(({ name, service }) => {
    const image = isGiven(service.image) ? textOf(service.image) : "";
    if (isBuilt(service) || (image && built.has(image)))
      return { name: image || name, reason: "It is built here. Send its Dockerfile for its base images." };
    return image ? imageRow(image) : [];
  });
}

/** The other files that it draws services from. */
function includedBy({ include, services }: Fields) {
  const bases = entriesOf(services).map(([, service]) => fieldsOf(fieldsOf(service).extends).file);
  const included = listOf(include).flatMap((each) => fieldsOf(each).path ?? each);
  return [...included, ...bases].map((path) => baseName(textOf(path).split("?", 1)[0]!)).filter(Boolean);
}

export const compose: Format = {
  id: "compose",
  title: "Compose",
  isNamed: (path) => /(?:^|[._-])compose(?:[._-][\w.-]{1,64})?\.ya?ml$/i.test(baseName(path)),
  isShaped: ({ text }) =>
    /^services:/m.test(text) && /^[ \t]+(?:image|build):/m.test(text) && !/^[ \t]+script:/m.test(text),
  read(file, upload) {
    const documents = documentsOf(file);
    const sent = new Set(upload.map(({ path }) => baseName(path)));
    const missing = documents.flatMap(includedBy).filter((name) => !sent.has(name));
    return {
      rows: [...documents.flatMap(rowsOf), ...missing.map((name) => ({ name, reason: WHY.missing }))],
    };
  },
};
