import { once } from "node:events";
import type { AddressInfo, Socket } from "node:net";
import { simpleParser, type ParsedMail } from "mailparser";
import { SMTPServer } from "smtp-server";
import { createFaults } from "./faults";

/** 550 refuses a recipient for good and 451 for now, and 554 the sender; a drop comes before the reply to the recipient, or to the message. */
type SmtpFault = 550 | 451 | 554 | "drop" | { afterAccepting: "drop" };
/** `recipients` is the envelope, which the To header need not match. */
type SmtpMail = ParsedMail & { recipients: string[]; at: number };

/** As Postfix does, it quotes the address that it refuses. */
const refusalsOf = (address: string) => ({
  550: `5.1.1 <${address}>: Recipient address rejected: User unknown`,
  451: `4.3.0 <${address}>: Temporary lookup failure`,
  554: "5.4.5 Daily sending quota exceeded",
});
const refusal = (responseCode: number, message: string) =>
  Object.assign(new Error(message), { responseCode });

export async function startSmtp({
  port = 0,
  auth,
}: { port?: number; auth?: { user: string; pass: string } } = {}) {
  const mails: SmtpMail[] = [];
  const faults = createFaults<SmtpFault, { to: string }>();
  const socketsByPort = new Map<number | undefined, Socket>();

  const smtp = new SMTPServer({
    disabledCommands: auth ? ["STARTTLS"] : ["STARTTLS", "AUTH"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, _session, done) {
      if (username === standIn.auth?.user && password === standIn.auth?.pass) done(null, { user: username });
      else done(refusal(535, "5.7.8 Authentication credentials invalid"));
    },
    onRcptTo({ address }, session, done) {
      const fault = faults.take({ to: address }, (fault) => typeof fault !== "object");
      if (fault === "drop") socketsByPort.get(session.remotePort)?.destroy();
      else done(typeof fault === "number" ? refusal(fault, refusalsOf(address)[fault]) : undefined);
    },
    onData(stream, session, done) {
      const recipients = session.envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream).then((mail) => {
        mails.push({ ...mail, recipients, at: Date.now() });
        const dropped = recipients.some((to) => faults.take({ to }, (fault) => typeof fault === "object"));
        if (dropped) socketsByPort.get(session.remotePort)?.destroy();
        else done();
      }, done);
    },
  });

  // A client that is killed resets its connection, which must not end the process that hosts us.
  smtp.on("error", () => {});
  smtp.server.on("connection", (socket) => {
    const { remotePort } = socket;
    socketsByPort.set(remotePort, socket);
    socket.once("close", () => socketsByPort.delete(remotePort));
  });
  await once(smtp.listen(port, "127.0.0.1"), "listening");

  const login = auth ? `${encodeURIComponent(auth.user)}:${encodeURIComponent(auth.pass)}@` : "";
  const standIn = {
    /** Carries the credentials given at the start. */
    url: `smtp://${login}127.0.0.1:${(smtp.server.address() as AddressInfo).port}`,
    /** Change it to make those credentials wrong. */
    auth: auth && { ...auth },
    mails,
    mailsTo: (address: string) =>
      mails.filter((mail) => mail.recipients.some((to) => to.toLowerCase() === address.toLowerCase())),
    fail: faults.add,
    reset() {
      mails.length = 0;
      faults.clear();
      standIn.auth = auth && { ...auth };
    },
    close: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
  return standIn;
}
