// The newsletter service's health check and its calls about posts, at its own paths and under /api/v1.
import { z } from "zod";
import {
  scheduleServicePost,
  servicePost,
  servicePostParams,
  servicePostRequest,
  viewServicePost,
} from "@/lib/newsletters/posts/service-posts";
import { readFields } from "./body";
import { handle, json } from "./handle";
import type { Operation } from "./operations";

const RUNNING = "System is running";

export const servicePostRoutes = {
  health: () => new Response(RUNNING, { headers: { "cache-control": "no-store" } }),
  schedule: handle(async ({ request, actor }) =>
    json(await scheduleServicePost(actor, await readFields(request))),
  ),
  view: handle(async ({ actor, params }) => json(await viewServicePost(actor, params))),
};

type Described = Omit<Operation, "path" | "tag">;

const health: Described = {
  method: "get",
  summary: "Whether the process is serving, as text",
  reply: z.literal(RUNNING),
  givesText: true,
  errors: [],
};

const schedule: Described = {
  method: "post",
  summary: "Schedule HTML to be sent to a topic",
  description:
    "Any integer names a topic. A time that has passed means now, but one over a day ago waits for an operator.",
  security: "apiKey",
  body: servicePostRequest,
  reply: servicePost,
  errors: ["invalid_input", "unauthorized", "too_large"],
};

const view: Described = {
  method: "get",
  summary: "Read a post that is scheduled or sent",
  security: "apiKey",
  params: servicePostParams,
  reply: servicePost,
  errors: ["invalid_input", "unauthorized", "not_found"],
};

export const servicePostOperations: Operation[] = [
  { ...health, tag: "Newsletter service", path: "/healthcheck" },
  { ...schedule, tag: "Newsletter service", path: "/post/schedule" },
  { ...view, tag: "Newsletter service", path: "/post/get/{id}" },
  { ...health, tag: "Operations", path: "/api/v1/healthcheck" },
  { ...schedule, tag: "Posts", path: "/api/v1/posts" },
  { ...view, tag: "Posts", path: "/api/v1/posts/{id}" },
];
