import { createTransport } from "nodemailer";
import { afterAll, afterEach, expect, test } from "vitest";
import { startSmtp } from "./smtp";

const smtp = await startSmtp({ auth: { user: "bell", pass: "p@ss:word" } });
afterAll(smtp.close);
afterEach(smtp.reset);

const send = (to, url = smtp.url) =>
  createTransport(url).sendMail({ from: "bell@example.com", to, subject: "Größe", html: "<p>Hi</p>" });

test("a mail arrives parsed, with or without a login", async () => {
  const open = await startSmtp();
  for (const server of [smtp, open]) {
    await send("ada@example.com", server.url);
    expect(server.mailsTo("Ada@example.com")).toMatchObject([
      { subject: "Größe", html: expect.stringContaining("<p>Hi</p>") },
    ]);
  }
  await open.close();
});

test.each([550, 451])("%i refuses one recipient and takes the other", async (responseCode) => {
  smtp.fail(responseCode, { when: ({ to }) => to === "b@example.com" });
  expect((await send("a@example.com, b@example.com")).rejectedErrors).toMatchObject([{ responseCode }]);
  expect(smtp.mails).toMatchObject([{ recipients: ["a@example.com"] }]);
});

test("a wrong password is 535", async () => {
  smtp.auth.pass = "changed";
  await expect(send("a@example.com")).rejects.toMatchObject({ responseCode: 535 });
});

test("a mail can be accepted without the sender learning of it", async () => {
  smtp.fail({ afterAccepting: "drop" });
  await expect(send("a@example.com")).rejects.toMatchObject({ code: "ECONNECTION" });
  expect(smtp.mails).toHaveLength(1);
});
