import { imageVersioning, variantOf } from "@/lib/versions";
import { hostSource } from "../common/host";
import { checkImage } from "./check";
import { locateImage, parseImage } from "./name";

export const docker = hostSource({
  id: "docker",
  title: "Docker Hub",
  holds: "package",
  ruleOptions: ["streams", "rolling", "imageTags", "repository"],
  parseName: (text) => parseImage(text)?.name ?? null,
  impliedRule(text) {
    const tag = parseImage(text)?.tag;
    return tag ? { streams: [variantOf(tag)] } : undefined;
  },
  keyOf: (name) => name,
  versioning: () => imageVersioning,
  hostOf: (name) => locateImage(name).host,
  isUnlisted: (name) => !locateImage(name).isKnown,
  read: checkImage,
});
