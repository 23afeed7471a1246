import { nameReader, tidyPasted } from "../common/names";

const read = nameReader({
  id: "maven",
  purl: "maven",
  links: [
    /^(?:central\.sonatype\.com|search\.maven\.org|mvnrepository\.com)\/artifact\/([^/?#]+\/[^/?#]+)/i,
    // As build files write it. The group's dot tells it from another source's prefix.
    /^([\w-]+(?:\.[\w-]+)+:[a-z][\w.-]*)(?::[\w.+-]+)*$/i,
  ],
  name: /^([\w-]+(?:\.[\w-]+)*[:/]\w[\w.-]*)(?:[:@].*)?$/,
});

const FOLDER =
  /^https?:\/\/repo1?\.maven\.(?:apache\.)?org\/maven2\/(.+?)\/([^/]+)(?:\/|\/\d.*|\/maven-metadata\.xml)?$/;

/** `group:artifact`. */
export function parseName(pasted: string) {
  const [, group, artifact] = FOLDER.exec(tidyPasted(pasted)) ?? [];
  return read(group ? `maven:${group.replaceAll("/", ".")}:${artifact}` : pasted)?.replace("/", ":") ?? null;
}

export function folderOf(name: string) {
  const [group, artifact] = name.split(":");
  return `${group!.replaceAll(".", "/")}/${artifact}`;
}
