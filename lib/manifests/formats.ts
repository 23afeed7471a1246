import type { Format } from "./manifest";

// A file whose name says nothing goes to the first whose shape it has, so the loosest shapes come last.
export const formats: Format[] = [];
