import { baseName, type Format } from "../manifest";
import { readBerry } from "./berry";
import { readClassic } from "./classic";

const BERRY = /^"?__metadata"?:/m;

export const yarnLock: Format = {
  id: "yarn-lock",
  title: "Yarn lockfile",
  isNamed: (path) => baseName(path) === "yarn.lock",
  isShaped: ({ text }) => BERRY.test(text) || /^# yarn lockfile v|:\n {2}version "/m.test(text),
  read: (file, upload) => (BERRY.test(file.text) ? readBerry : readClassic)(file, upload),
};
