// The newsletter service's calls about users, at its own paths and under /api/v1.
import { z } from "zod";
import {
  createTopicUser,
  listTopicUsers,
  newUser,
  subscribeTopicUser,
  topicSubscription,
  topicUsersQuery,
} from "@/lib/newsletters/readers/users";
import { readFields } from "./body";
import { handle, json } from "./handle";
import type { Operation } from "./operations";
import { streamed } from "./streamed";

export const topicUserRoutes = {
  create: handle(async ({ request, actor }) => json(await createTopicUser(actor, await readFields(request)))),
  subscribe: handle(async ({ request, actor }) =>
    json(await subscribeTopicUser(actor, await readFields(request))),
  ),
  list: handle<object | undefined>(async ({ actor, params, query }) =>
    streamed(listTopicUsers(actor, { ...query, ...params }), "json"),
  ),
};

type Described = Omit<Operation, "path" | "tag">;

const create: Described = {
  method: "post",
  summary: "Create a user",
  security: "apiKey",
  body: newUser,
  reply: z.object({ id: z.int(), email: z.string() }),
  errors: ["invalid_input", "unauthorized", "user_exists"],
};

const subscribe: Described = {
  method: "post",
  summary: "Subscribe a user to a topic",
  description:
    "Any integer names a topic. The key's holder vouches for consent, but an address that unsubscribed, bounced or complained answers 409.",
  security: "apiKey",
  body: topicSubscription,
  reply: z.object({ user_id: z.int(), topic_id: z.int() }),
  errors: ["invalid_input", "unauthorized", "not_found", "already_subscribed"],
};

const list: Described = {
  method: "get",
  summary: "List the users who are subscribed to a topic",
  security: "apiKey",
  reply: z.array(z.object({ user_id: z.int(), email: z.string() })),
  errors: ["invalid_input", "unauthorized"],
};

export const topicUserOperations: Operation[] = [
  { ...create, tag: "Newsletter service", path: "/createUser" },
  { ...subscribe, tag: "Newsletter service", path: "/subscription/subscribe" },
  {
    ...list,
    tag: "Newsletter service",
    path: "/subscription/getUsersByTopicId/{topicId}",
    params: topicUsersQuery,
  },
  { ...create, tag: "Subscribers", path: "/api/v1/users" },
  { ...subscribe, tag: "Subscribers", path: "/api/v1/users/subscriptions" },
  { ...list, tag: "Subscribers", path: "/api/v1/users", query: topicUsersQuery },
];
