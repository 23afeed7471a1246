import { once } from "node:events";
import { createServer } from "node:net";

/**
 * Listens for a moment, and returns the port that it got.
 * @param {string} host
 * @param {number} port
 */
async function tryListening(host, port) {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return address.port;
}

export const freePort = () => tryListening("127.0.0.1", 0);

/**
 * Why the site cannot be served at this address, with the mend. Undefined when it can.
 * @param {string} host
 * @param {number} port
 */
export async function listeningProblem(host, port) {
  /** @param {string} address */
  const refusal = (address) =>
    tryListening(address, port).then(
      () => undefined,
      (/** @type {NodeJS.ErrnoException} */ error) => error.code,
    );
  const code = await refusal(host);
  // Browsers try ::1 first for localhost, so a program listening there would get our visitors.
  if (code === "EADDRINUSE" || (host === "127.0.0.1" && (await refusal("::1")) === "EADDRINUSE")) {
    return `Port ${port} is already in use. Stop the program that holds it, or set PORT to another.`;
  }
  if (code === "EACCES") return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return (
    code && `HOST ${host} is not an address of this machine. Unset it, or set it to 127.0.0.1 or 0.0.0.0.`
  );
}
