import { expect, onTestFinished, test, vi } from "vitest";
import { startNpm } from "./stand-ins/npm";
import { settingsOf } from "./stand-ins/registries";
import { startHostAdapters } from "./support/host-adapters";
import { createInstallation } from "./support/installation";
import { startAdapters } from "./support/source-adapters";
import { followThroughApi } from "./support/subscribers";

test("every source, from subscribing to the mail and the project's releases", async () => {
  const [registries, hosts] = [await startAdapters(await startNpm()), await startHostAdapters()];
  onTestFinished(async () => void (await Promise.all([registries.close(), hosts.close()])));
  const adapters = { ...registries.adapters, ...hosts.adapters };
  const { resend, start } = await createInstallation();
  const product = await start(settingsOf(adapters));

  const followed = Object.entries(adapters).map(([source, { add, nameOf, spell }]) => {
    const name = nameOf("widget");
    const project = add(name);
    project.publish(spell("1.0.0"), new Date("2020-01-01"));
    return { source, name, project, spell, email: `${source}@example.com` };
  });
  for (const { source, name, email } of followed)
    await followThroughApi(product, resend, `${source}:${name}`, email);

  for (const { project, spell } of followed) project.publish(spell("1.1.0"));
  await product.tick({ all: true });
  const newsTo = (email) => resend.mailsTo(email).slice(1);
  // Mail waits for a first look for notes.
  await vi.waitUntil(
    async () => (await product.tick()) && followed.every(({ email }) => newsTo(email).length),
    {
      timeout: 60_000,
      interval: 200,
    },
  );

  for (const { source, name, spell, email } of followed) {
    expect(newsTo(email), source).toMatchObject([{ subject: expect.stringContaining(spell("1.1.0")) }]);
    const reply = await fetch(`${product.url}/api/v1/projects/${source}/${name}`, {
      headers: { "x-api-key": product.apiKey },
    });
    expect(await reply.json()).toMatchObject({
      source,
      name,
      latest: spell("1.1.0"),
      releases: [{ tag: spell("1.1.0"), bump: "minor" }, { tag: spell("1.0.0") }],
    });
  }
});
