import { z } from "zod";
import { accountDeletion, deleteAccount } from "@/lib/accounts/delete-account";
import { exportAccount } from "@/lib/accounts/export-account";
import { accountChange, accountView, updateAccount, viewAccount } from "@/lib/accounts/profile";
import { signOutEverywhere } from "@/lib/accounts/sessions";
import { listQuery, pageOf } from "@/lib/platform/paging";
import { listSenders, senderView } from "@/lib/senders/list-senders";
import { stopRequest, stopSenders } from "@/lib/senders/stop-senders";
import { streamed } from "../streamed";
import { define, done } from "./define";

const account = { tag: "Account", description: "Needs a session. No API key reaches it." };

export const accountCalls = {
  view: define({
    ...account,
    method: "get",
    path: "/api/v1/account",
    summary: "Read your account",
    reply: accountView,
    run: viewAccount,
  }),
  update: define({
    ...account,
    method: "patch",
    path: "/api/v1/account",
    summary: "Change your name or time zone",
    body: accountChange,
    reply: accountView,
    run: (actor, _, input) => updateAccount(actor, input),
  }),
  remove: define({
    ...account,
    method: "delete",
    path: "/api/v1/account",
    summary: "Delete your account, and every workspace in which you are alone",
    body: accountDeletion,
    reply: done,
    run: (actor, _, input) => deleteAccount(actor, input),
  }),
  export: define({
    ...account,
    method: "get",
    path: "/api/v1/account/export",
    summary: "Download everything in your account and its workspaces",
    reply: z.object({
      exportedAt: z.iso.datetime(),
      user: accountView.loose(),
      workspaces: z.array(z.looseObject({ id: z.number(), name: z.string() })),
    }),
    errors: ["rate_limited"],
    run: async (actor) => streamed(await exportAccount(actor), "json", "shipbell-export"),
  }),
  listSenders: define({
    ...account,
    method: "get",
    path: "/api/v1/account/senders",
    summary: "List the other workspaces that send alerts to your address",
    query: listQuery,
    reply: pageOf(senderView),
    run: (actor, _, input) => listSenders(actor, input),
  }),
  stopSenders: define({
    ...account,
    method: "post",
    path: "/api/v1/account/senders/stop",
    summary: "Stop the alerts of one of them, or of all",
    body: stopRequest,
    reply: done,
    run: (actor, _, input) => stopSenders(actor, input),
  }),
  signOutEverywhere: define({
    ...account,
    method: "delete",
    path: "/api/v1/account/sessions",
    summary: "Sign out in every browser",
    reply: done,
    run: signOutEverywhere,
  }),
};
