import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { authenticate } from "@/lib/accounts/authenticate";
import { isAppError } from "@/lib/errors";
import { idSchema } from "@/lib/errors/validate";

/** The signed-in user. Anyone else is sent to sign in, and then back to the address that proxy.ts noted. */
export const currentActor = cache(async () => {
  const given = await headers();
  const actor = await authenticate(new Headers({ cookie: given.get("cookie") ?? "" }));
  if (actor.kind === "user") return actor;
  if (actor.kind === "visitor" && actor.recipient) redirect("/senders");
  redirect(`/login?${new URLSearchParams({ next: given.get("x-page-path") ?? "/dashboard" })}`);
});

/** What is missing, is not for this user, or is asked for by a malformed address, answers 404. */
export async function orNotFound<Value>(promise: Promise<Value>) {
  try {
    return await promise;
  } catch (error) {
    if (isAppError(error) && ["not_found", "forbidden", "invalid_input"].includes(error.code)) notFound();
    throw error;
  }
}

export const idIn = (segment: string) => idSchema.safeParse(segment).data ?? notFound();

export interface WorkspacePageProps<Params = unknown> {
  params: Promise<{ workspaceId: string } & Params>;
  searchParams: Promise<Record<string, string | undefined>>;
}

/** How every page starts. It does not check membership: the page's use case does. */
export async function viewer({ params }: Pick<WorkspacePageProps, "params">) {
  return { actor: await currentActor(), workspaceId: idIn((await params).workspaceId) };
}
