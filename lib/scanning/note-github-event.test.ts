import { createHmac } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import { POST as webhook } from "@/app/api/webhooks/github/route";
import { follow, github, projectRow, scan, told, useWorld } from "@/e2e/support/world";
import { SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";

useWorld();

describe("GitHub's webhook", () => {
  const secret = "a webhook secret";
  const deliver = (body, signedWith = secret, type = "application/json") => {
    const signature = `sha256=${createHmac("sha256", signedWith).update(body).digest("hex")}`;
    const headers = { "x-github-event": "release", "x-hub-signature-256": signature, "content-type": type };
    return webhook(new Request("http://localhost/", { method: "POST", body, headers }), {});
  };

  test.each(["application/json", "application/x-www-form-urlencoded"])(
    "as %s has the release told at once",
    async (type) => {
      configure({ GITHUB_WEBHOOK_SECRET: secret });
      const repo = github.addRepo("acme/widget");
      await follow("acme/widget");
      await scan();
      repo.release("v1.0.0");
      const payload = JSON.stringify({
        action: "published",
        repository: { id: repo.id, full_name: repo.fullName },
      });
      const body = type === "application/json" ? payload : String(new URLSearchParams({ payload }));
      expect((await deliver(body, secret, type)).status).toBe(200);
      await vi.waitFor(() => expect(told()).toEqual(["v1.0.0"]), 10 * SECOND);
    },
  );

  test.each([
    [secret, "another secret"],
    ["", ""],
  ])("is refused with the secret %j and the signature of %j", async (configured, signedWith) => {
    configure({ GITHUB_WEBHOOK_SECRET: configured });
    github.addRepo("acme/widget");
    await follow("acme/widget");
    await scan();
    const { dueAt } = await projectRow("acme/widget");
    expect((await deliver('{"repository":{"full_name":"acme/widget"}}', signedWith)).status).toBe(401);
    expect(await projectRow("acme/widget")).toMatchObject({ dueAt });
  });
});
