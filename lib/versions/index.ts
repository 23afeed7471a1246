export { labelHistory, type Bump, type Labels } from "./history";
export { imageVersioning, isImageNoise, rollingImageTags, variantOf } from "./image";
export { titleVersioning } from "./titles";
export { compareTags } from "./order";
export { inRange, isValidRange } from "./range";
export { findTag, hasOwnStream } from "./find-tag";
export { semver } from "./semver";
export { tagVersioning, type Versioning } from "./versioning";
