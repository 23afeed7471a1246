// Chat Completions, as OpenAI's API reference gives it. The "model" repeats the first list items that it is shown.
import { z } from "zod";
import { createFaults } from "./faults";
import { parseJson, serve, type LoggedRequest, type Reply, type WireFault } from "./http";

const completionRequest = z.object({
  model: z.string().min(1),
  messages: z
    .array(z.object({ role: z.enum(["system", "developer", "user", "assistant"]), content: z.string() }))
    .min(1),
  max_completion_tokens: z.int().positive().optional(),
});

type Asked = LoggedRequest & { body: z.output<typeof completionRequest> };
type Fault = number | WireFault | "insufficient_quota" | "length" | "eos";

const failure = (status: number, message: string, code: string | null = null): Reply => ({
  status,
  body: {
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code },
  },
});

const firstItems = (prompt: string) => (prompt.match(/^[-*] .+/gm) ?? ["NONE"]).slice(0, 3).join("\n");

export async function startOpenAi(key = "sk-test") {
  const requests: Asked[] = [];
  const faults = createFaults<Fault, Asked>();
  const state = { answer: firstItems };

  const server = await serve(0, async ({ url, headers, body, log }) => {
    if (log.method !== "POST" || url.pathname !== "/v1/chat/completions") return failure(404, "Invalid URL");
    if (headers.authorization !== `Bearer ${key}`)
      return failure(401, "Incorrect API key provided.", "invalid_api_key");
    const { data, error } = completionRequest.safeParse(parseJson(body));
    if (!data) return failure(400, error.message);
    const request = Object.assign(log, { body: data });
    requests.push(request);

    const fault = faults.take(request);
    if (typeof fault === "number") return failure(fault, "The request could not be served.");
    if (fault === "insufficient_quota") return failure(429, "You exceeded your current quota.", fault);
    if (fault && fault !== "length" && fault !== "eos") return fault;
    const message = {
      role: "assistant",
      content: state.answer(data.messages.at(-1)!.content),
      refusal: null,
    };
    return {
      status: 200,
      body: {
        id: `chatcmpl-${requests.length}`,
        object: "chat.completion",
        created: Math.floor(Date.now() / 1000),
        model: data.model,
        choices: [{ index: 0, message, logprobs: null, finish_reason: fault ?? "stop" }],
      },
    };
  });

  return Object.assign(state, {
    settings: { OPENAI_API_KEY: key, OPENAI_BASE_URL: `${server.url}/v1` },
    requests,
    fail: faults.add,
    reset() {
      state.answer = firstItems;
      requests.length = 0;
      faults.clear();
      server.dropHanging();
    },
    close: server.close,
  });
}
