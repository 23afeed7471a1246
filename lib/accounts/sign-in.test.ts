import { describe, expect, test } from "vitest";
import { storeProject, storeSubscription } from "@/e2e/support/inbox";
import { cookieFor, createMember, signedInBy } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { advance, follow, github, resend, send, useWorld, visitor } from "@/e2e/support/world";
import { accountCalls } from "@/lib/api/v1/account";
import { workspacesCalls } from "@/lib/api/v1/workspaces";
import { addDestination } from "@/lib/destinations/add-destination";
import { DAY, HOUR, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { invite } from "@/lib/workspaces/invitations";
import { createWorkspace } from "@/lib/workspaces/workspaces";
import { forgetExpired } from "./forget-expired";
import { issueLoginLink } from "./issue-login-link";
import { nextPath } from "./next-path";
import { requestSignIn } from "./request-sign-in";
import { signInWithLink, viewSignInLink } from "./sign-in-with-link";
import { signInWithProvider } from "./sign-in-with-provider";

useWorld();

const lastToken = (text: string) => /\/login\/(\w{64})/.exec(text)![1];

/** The token that was mailed, if any was. */
async function ask(email: string, next?: string) {
  const before = resend.mailsTo(email).length;
  expect(await requestSignIn(visitor(), { email, next }, "this browser")).toEqual({ email });
  await send();
  const mail = resend.mailsTo(email)[before];
  return mail && lastToken(mail.text);
}

const userOf = ({ sessionId }) =>
  db().user.findFirstOrThrow({ where: { sessions: { some: { id: sessionId } } } });
const limitSignUp = (data) => db().installation.create({ data: { secretFingerprint: "", ...data } });
const noSuchLink = { code: "token_not_found" };

describe("an emailed link", () => {
  test("knows the browser that asked, and works once", async () => {
    const token = await ask("ada@example.com", "/dashboard/3/inbox?q=x");
    expect(await viewSignInLink(token, "a scanner")).toEqual({
      email: "ada@example.com",
      askedInThisBrowser: false,
    });
    expect(await viewSignInLink(token, "this browser")).toMatchObject({ askedInThisBrowser: true });
    expect(await db().user.count()).toBe(0);

    const uses = await Promise.allSettled([signInWithLink(token), signInWithLink(token)]);
    expect(uses.filter(({ status }) => status === "fulfilled")).toMatchObject([
      { value: { next: "/dashboard/3/inbox?q=x" } },
    ]);
  });

  test("lasts an hour", async () => {
    const token = await ask("ada@example.com");
    advance(HOUR + MINUTE);
    await expect(signInWithLink(token)).rejects.toMatchObject(noSuchLink);
  });

  test("makes one user of two first sign-ins, with what the address followed", async () => {
    github.addRepo("acme/widget");
    await follow("acme/widget");
    const tokens = [await ask("ada@example.com"), await ask("ada@example.com")];
    await Promise.all(tokens.map(signInWithLink));
    const [workspace, ...others] = await db().workspace.findMany();
    expect([others, await db().session.count()]).toEqual([[], 2]);
    expect(await db().subscription.count({ where: { destination: { workspaceId: workspace.id } } })).toBe(1);
  });

  test("goes to an inbox five times, then once an hour, until it signs in", async () => {
    for (const tag of [1, 2, 3, 4, 5]) expect(await ask(`ada+${tag}@example.com`)).toBeDefined();
    expect(await ask("ada@example.com")).toBeUndefined();
    advance(HOUR);
    const token = await ask("ada@example.com");
    expect(await ask("ada+6@example.com")).toBeUndefined();
    await signInWithLink(token);
    expect(await ask("ada+6@example.com")).toBeDefined();
  });

  test("reaches a user whose inbox a stranger has used up under other spellings", async () => {
    await createMember("ada@example.com");
    for (const tag of [1, 2, 3, 4, 5]) await ask(`ada+${tag}@example.com`);
    expect(await ask("ada@example.com")).toBeDefined();
  });

  test("is throttled for each client", async () => {
    await limitSignUp({ signUp: "closed" });
    const askFrom = (client: string) => requestSignIn(visitor(client), { email: "ada@example.com" }, "");
    for (let count = 0; count < 30; count++) await askFrom("203.0.113.1");
    await expect(askFrom("203.0.113.1")).rejects.toMatchObject({ code: "rate_limited" });
    await askFrom("203.0.113.2");
  });
});

test.each([
  "//a.invalid",
  "/\\a.invalid",
  "/.//a.invalid",
  "/\t/a.invalid",
  "https://a.invalid/",
  "",
  ["/x"],
])("%j is not gone on to", (asked) => expect(nextPath(asked)).toBe("/dashboard"));

describe("sign-up", () => {
  test("when closed, lets in operators, users and those whom an operator invited, and stores nothing of others", async () => {
    const early = await ask("early@example.com");
    await limitSignUp({ signUp: "closed" });
    configure({ ADMIN_EMAILS: "root@example.com" });
    const { actor } = await createMember("ada@example.com", { isOperator: true });
    await invite(actor, (await createWorkspace(actor, { name: "Team" })).id, { email: "lin@example.com" });
    await send();

    for (const email of ["root@example.com", "ada@example.com", "lin@example.com"])
      expect(await userOf(await signInWithLink(await ask(email)))).toMatchObject({ email });
    expect(await ask("eve@example.com")).toBeUndefined();
    expect(await db().address.count({ where: { email: "eve@example.com" } })).toBe(0);
    await expect(signInWithLink(early)).rejects.toMatchObject(noSuchLink);
  });

  test("when limited to domains, takes those exactly", async () => {
    await limitSignUp({ signUp: "domains", signUpDomains: ["example.com"] });
    expect(await ask("ada@example.com")).toBeDefined();
    expect(await ask("eve@notexample.com")).toBeUndefined();
  });

  test("does not hold back the operator's links", async () => {
    await limitSignUp({ signUp: "closed" });
    const use = async (email: string | null) =>
      userOf(await signInWithLink(lastToken(await issueLoginLink(email))));
    const [first, second] = await Promise.all([use(null), use(null)]);
    expect(first).toMatchObject({ id: second.id, email: null, isOperator: true });
    expect(await use("lin@example.com")).toMatchObject({ email: "lin@example.com", isOperator: false });
    configure({ ADMIN_EMAILS: "Root@example.com,other@example.com" });
    expect(await use(null)).toMatchObject({ email: "root@example.com" });
  });
});

describe("a provider's account", () => {
  const grace = { provider: "https://id.example", providerUserId: "7", verifiedEmail: "Grace@example.com" };

  test("stays the same user when its address changes, and is not another provider's", async () => {
    const [user] = await Promise.all(
      [1, 2].map(() => signInWithProvider({ ...grace, name: "Grace" }).then(userOf)),
    );
    expect(user).toMatchObject({ email: "grace@example.com", name: "Grace" });
    const changed = { ...grace, verifiedEmail: "new@example.com" };
    expect(await userOf(await signInWithProvider(changed))).toEqual(user);
    expect(
      await userOf(await signInWithProvider({ ...changed, provider: "https://other.example" })),
    ).not.toEqual(user);
  });

  test.each(["\u212Aim@example.com", "kim@\uFF45xample.com", " kim@example.com"])(
    "is not taken for the address that %j resembles",
    async (verifiedEmail) => {
      await createMember("kim@example.com");
      expect(await signInWithProvider({ ...grace, verifiedEmail })).toEqual({ refusal: "unverified" });
    },
  );

  test("gives a name of one line, whatever the provider holds", async () => {
    const user = await userOf(await signInWithProvider({ ...grace, name: "Grace\0\r\nHopper" }));
    expect(user.name).toBe("Grace Hopper");
  });

  test("is refused without a verified address, or when sign-up is closed", async () => {
    expect(await signInWithProvider({ ...grace, verifiedEmail: null })).toEqual({ refusal: "unverified" });
    await limitSignUp({ signUp: "closed" });
    expect(await signInWithProvider(grace)).toEqual({ refusal: "closed" });
    expect(await db().user.count()).toBe(0);
  });
});

describe("someone whom others mail", () => {
  const email = "lin@example.com";
  const senders = async (headers) => (await call(accountCalls.listSenders.handler, { headers })).body.items;
  const stop = async (headers, body) =>
    (await call(accountCalls.stopSenders.handler, { headers, body })).status;

  async function mailedByTeam(target: string, verifiedAt: Date | null = new Date()) {
    const { actor } = await createMember(`owner-of-${target}`);
    const { id } = await addDestination(actor, (await createWorkspace(actor, { name: "Team" })).id, {
      target,
    });
    await db().destination.update({ where: { id }, data: { verifiedAt } });
    await storeSubscription(id, await storeProject(`acme/${target.split("@")[0]}`, []));
    await send();
    return id;
  }

  test("sees and stops what comes to their own address alone", async () => {
    const [destinationId, others] = [await mailedByTeam(email), await mailedByTeam("kim@example.com")];
    const headers = signedInBy((await createMember(email)).cookie);
    expect(await senders(headers)).toMatchObject([
      {
        destinationId,
        workspace: "Team",
        owner: `owner-of-${email}`,
        subscriptions: [{ project: "acme/lin" }],
      },
    ]);
    expect([await stop(headers, { destinationId: others }), await stop(headers, { destinationId })]).toEqual([
      404, 200,
    ]);
    expect(await senders(headers)).toEqual([]);
    expect(await db().subscription.findMany({ where: { status: "active" } })).toMatchObject([
      { destinationId: others },
    ]);
  });

  test("gets that far when sign-up is closed, and no further", async () => {
    github.addRepo("acme/widget");
    await follow("acme/widget", email);
    await mailedByTeam(email);
    await mailedByTeam("only-asked@example.com", null);
    await limitSignUp({ signUp: "closed" });
    expect(await ask("only-asked@example.com")).toBeUndefined();

    const { sessionId, next } = await signInWithLink(await ask(email, "/dashboard"));
    const headers = signedInBy(await cookieFor(sessionId));
    expect([next, await db().user.count({ where: { email } })]).toEqual(["/senders", 0]);
    for (const { handler } of [accountCalls.view, workspacesCalls.list, workspacesCalls.create])
      expect((await call(handler, { headers, body: { name: "Mine" } })).status).toBe(401);

    expect(await senders(headers)).toMatchObject([{ workspace: null, projects: 1 }, { workspace: "Team" }]);
    expect(await stop({ ...headers, "sec-fetch-site": "cross-site" }, {})).toBe(403);
    expect(await stop(headers, {})).toBe(200);
    expect(await senders(headers)).toEqual([]);
    expect(await ask(email)).toBeUndefined();
  });
});

test("tidying forgets what expired, and addresses that only got such a mail", async () => {
  github.addRepo("acme/widget");
  await follow("acme/widget", "follower@example.com");
  const { actor } = await createMember("ada@example.com");
  await invite(actor, (await createWorkspace(actor, { name: "Team" })).id, { email: "invited@example.com" });
  for (const email of ["follower@example.com", "passer-by@example.com", "bounced@example.com"])
    await ask(email);
  await db().address.update({ where: { email: "bounced@example.com" }, data: { suppressedAt: new Date() } });
  const counts = () => Promise.all([db().signInLink.count(), db().session.count(), db().invitation.count()]);

  await forgetExpired();
  expect([await counts(), await db().address.count()]).toEqual([[3, 1, 1], 5]);
  advance(31 * DAY);
  await forgetExpired();
  expect(await counts()).toEqual([0, 0, 0]);
  expect((await db().address.findMany()).map(({ email }) => email).sort()).toEqual([
    "ada@example.com",
    "bounced@example.com",
    "follower@example.com",
  ]);
});

test("tidying keeps the address of a newsletter's reader who has left", async () => {
  await ask("left@example.com");
  const { id: destinationId } = await db().destination.findFirstOrThrow();
  const createdAt = new Date();
  await db().topic.create({
    data: {
      id: 1,
      name: "News",
      createdAt,
      readers: { create: { destinationId, email: "left@example.com", status: "ended", createdAt } },
    },
  });
  advance(31 * DAY);
  await forgetExpired();
  expect(await db().reader.count()).toBe(1);
});
