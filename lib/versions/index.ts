export { labelHistory, type Bump, type Entry, type Labels } from "./history";
export { compareTags } from "./order";
export { inRange, isValidRange } from "./range";
