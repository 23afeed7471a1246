import { fileURLToPath } from "node:url";

/**
 * A path in the package. This file and the bundle that holds it are both one folder below the root.
 * @param {string} relative
 */
export const inPackage = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
