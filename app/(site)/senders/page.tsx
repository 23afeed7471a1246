import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { orNotFound } from "@/app/dashboard/viewer";
import { Senders } from "@/components/account/senders";
import { Pager } from "@/components/dashboard/filters";
import { OwnNewsletters } from "@/components/topics/own-newsletters";
import { Button, ButtonLink } from "@/components/ui/button";
import { authenticate } from "@/lib/accounts/authenticate";
import { listOwnNewsletters } from "@/lib/newsletters/readers/own-newsletters";
import { listSenders } from "@/lib/senders/list-senders";
import { provedAddress } from "@/lib/senders/senders";

export const metadata = { title: "Alerts sent to you", robots: { index: false } };

export default async function SendersPage({ searchParams }: { searchParams: Promise<object> }) {
  const actor = await authenticate(new Headers({ cookie: (await headers()).get("cookie") ?? "" }));
  if (actor.kind === "visitor" && !actor.recipient) redirect("/login?next=/senders");
  const { items, next } = await orNotFound(listSenders(actor, await searchParams));
  const { items: newsletters } = await listOwnNewsletters(actor);
  return (
    <div className="mx-auto grid max-w-2xl grid-cols-1 gap-4 pt-4 sm:pt-10">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          <h1 className="text-2xl font-semibold tracking-tight text-ink">Alerts sent to you</h1>
          <p className="mt-1">
            You are signed in as <strong>{provedAddress(actor) ?? "the operator"}</strong>.
          </p>
        </div>
        {actor.kind === "user" ? (
          <ButtonLink href="/dashboard" variant="secondary">
            Your own subscriptions
          </ButtonLink>
        ) : (
          <form action="/logout" method="post">
            <Button variant="secondary">Sign out</Button>
          </form>
        )}
      </div>
      {newsletters.length > 0 && <OwnNewsletters newsletters={newsletters} />}
      <Senders key={items[0]?.destinationId} senders={items} />
      <Pager next={next} />
    </div>
  );
}
