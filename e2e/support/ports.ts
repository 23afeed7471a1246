import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { listeningProblem } from "@/bin/system/ports.mjs";

/**
 * A port that nothing else takes while this process lives. It is below those that the system hands out, and other
 * test processes pass it over because this one holds the UDP port of the same number.
 */
export async function reservePort() {
  for (;;) {
    const port = randomInt(11_000, 30_000);
    const claim = createSocket("udp4").unref().bind(port, "127.0.0.1");
    const isOurs = await once(claim, "listening").then(
      () => true,
      () => false,
    );
    if (isOurs && !(await listeningProblem("127.0.0.1", port))) return port;
    claim.close();
  }
}
