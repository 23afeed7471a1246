import { clean, valid } from "@renovatebot/pep440";
import { z } from "zod";
import { spellingKey } from "@/lib/versions/spelling";
import type { Body, Details, Package, TakenBack } from "../common/registry/registry";
import { licenceOf } from "../common/registry/licence";
import { pickRepository } from "../common/registry/repository-link";
import { streamJson } from "../common/registry/stream-json";
import { lenient, lenientList, upstreamText, upstreamTime } from "../common/upstream-text";
import { normalised } from "./name";

const file = z.object({
  filename: z.string().catch(""),
  /** True, or the reason. */
  yanked: lenient(z.union([z.boolean(), z.string().transform(Boolean)])),
  "upload-time": lenient(upstreamTime),
  upload_time_iso_8601: lenient(upstreamTime),
  upload_time: lenient(
    z
      .string()
      .transform((time) => `${time}Z`)
      .pipe(upstreamTime),
  ),
});

type File = z.output<typeof file>;

const info = z.object({
  name: lenient(z.string()),
  version: lenient(z.string()),
  license_expression: lenient(z.string()),
  classifiers: lenientList(z.string()).catch([]),
  license: lenient(z.string()),
  summary: lenient(upstreamText(500)),
  home_page: lenient(z.string()),
  download_url: lenient(z.string()),
  project_urls: z.record(z.string(), z.unknown()).catch({}),
});

/** PEP 792. */
const projectStatus = z.object({ status: z.string(), reason: lenient(upstreamText(500)) });

const PATHS = ["$.versions.*", "$.files.*", "$.project-status", "$.releases.*", "$.info"];

/** Labels are free text: "Source Code", "source-code", "GitHub: repo". */
const CODE_LABEL = /^(?:source|sources|sourcecode|code|repo|repository|git|github|githubrepo|gitlab)$/;

const tagOf = (version: string) => valid(clean(version)) ?? version;

/** `info` speaks of one version only. */
function factsOf({ version, license_expression, classifiers, license }: z.output<typeof info>) {
  const classified = classifiers
    .filter((classifier) => classifier.startsWith("License :: "))
    .map((classifier) => classifier.split(" :: ").at(-1))
    .filter((name) => name !== "OSI Approved");
  const licence = licenceOf(license_expression) ?? licenceOf(classified) ?? licenceOf(license);
  return new Map(version ? [[tagOf(version), { licence }]] : []);
}

function aboutOf(value: unknown): Details {
  const given = info.parse(value);
  const { name, summary, home_page, download_url, project_urls } = given;
  const labelled = (label: RegExp) =>
    Object.entries(project_urls).flatMap(([key, url]) =>
      label.test(key.toLowerCase().replace(/[^a-z]/g, "")) ? [url] : [],
    );
  const others = [
    ...labelled(/^home/),
    home_page,
    ...labelled(/issue|bug|track|change|release/),
    download_url,
  ];
  return {
    name,
    description: summary || null,
    repository: pickRepository(labelled(CODE_LABEL), others),
    facts: factsOf(given),
  };
}

export async function readInfo(body: Body) {
  let found: unknown;
  await streamJson(body, ["$.info"], (_, value) => (found = value));
  return aboutOf(found);
}

/** The index does not say which version a file is of, but its name does. */
function versionOfFile(filename: string, name: string) {
  if (/\.(?:whl|egg)$/.test(filename)) return clean(filename.split("-")[1]);
  const start = new RegExp(`^${normalised(name).replaceAll("-", "[-_.]+")}-`, "i");
  return clean(filename.replace(start, "").replace(/\.(?:tar\.\w+|tgz|zip)$/, ""));
}

/** Reads the index (PEP 691, with or without PEP 700's `versions`), or the JSON API with its `releases`. */
export async function readProject(body: Body, name: string): Promise<Package | TakenBack> {
  const releases = new Map<string, { tag: string; files: File[] }>();
  function add(version: string, files: File[]) {
    const tag = tagOf(version);
    if (!releases.get(spellingKey(tag))?.files.push(...files)) releases.set(spellingKey(tag), { tag, files });
  }
  const files: File[] = [];
  let about: Details = {};
  let marker: z.output<typeof projectStatus> | undefined;
  await streamJson(body, PATHS, ([field, key], value) => {
    if (field === "project-status") marker = projectStatus.safeParse(value).data;
    if (field === "info") about = aboutOf(value);
    if (field === "versions" && typeof value === "string") add(value, []);
    if (field === "files") files.push(...lenientList(file).parse([value]));
    if (field === "releases") add(key!, lenientList(file).catch([]).parse(value));
  });
  if (marker?.status === "quarantined") return "quarantined";
  const listsVersions = releases.size > 0;
  for (const each of files) {
    const version = versionOfFile(each.filename, name);
    if (version && (!listsVersions || releases.has(spellingKey(version)))) add(version, [each]);
  }

  const { facts, ...described } = about;
  const url = `https://pypi.org/project/${normalised(name)}/`;
  const versions = [...releases.values()].map(({ tag, files }) => ({
    tag,
    url: `${url}${encodeURIComponent(tag.toWellFormed())}/`,
    // A wheel can be added years later.
    publishedAt: files
      .flatMap((each) => each["upload-time"] ?? each.upload_time_iso_8601 ?? each.upload_time ?? [])
      .sort((a, b) => Number(a) - Number(b))[0],
    withdrawn: files.length > 0 && files.every(({ yanked }) => yanked),
    licence: facts?.get(tag)?.licence,
  }));
  const deprecated = marker?.status === "deprecated" ? marker.reason || "Deprecated." : undefined;
  return { ...described, url, versions, deprecated, archived: marker?.status === "archived" };
}
