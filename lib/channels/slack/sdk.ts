// For loading on first use. Imported lazily by its own name, the package has only a default export in a command's bundle.
export { LogLevel, WebClient } from "@slack/web-api";
