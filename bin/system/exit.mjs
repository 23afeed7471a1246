export const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/** npm passes signals on, but cannot when it is killed outright. Then this process gets a new parent. */
export function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 100).unref();
}

/**
 * Ends the process with an error: one line for a fault in the installation, the stack for a fault in Shipbell.
 * @param {unknown} error
 * @returns {never}
 */
export function fail(error) {
  // By name, because the launcher and the app each bundle the class.
  console.error(error instanceof Error && error.name === "SetupError" ? error.message : error);
  process.exit(1);
}
