export type { Bump, Labels } from "./history";
export { imageVersioning, isImageNoise, rollingImageTags, variantOf } from "./image";
export { titleVersioning } from "./titles";
export { isValidRange } from "./range";
export { findTag, hasOwnStream } from "./find-tag";
export { UNLABELLED } from "./scheme";
export { semver } from "./semver";
export { tagVersioning, type Versioning } from "./versioning";
