import { z } from "zod";
import { errorTable, type ErrorCode } from "@/lib/errors";
import manifest from "@/package.json";
import { MAX_BODY_BYTES } from "./body";
import { operations, type Operation } from "./operations";

const jsonSchema = (schema: z.ZodType, io: "input" | "output") =>
  z.toJSONSchema(schema, { io, target: "openapi-3.0" });

const errorBody = z.object({
  error: z.string(),
  details: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});

const FILE = { type: "string", format: "binary" };
const FORM = { type: "object", properties: { file: { type: "array", items: FILE } } };

const fileBody = (types: string[]) => ({
  required: true,
  content: Object.fromEntries(
    types.map((type) => [type, { schema: type === "multipart/form-data" ? FORM : FILE }]),
  ),
});

function parameters(where: "path" | "query", schema?: z.ZodObject) {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema, "input") : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: where,
    required: required.includes(name),
    schema,
  }));
}

function errorResponse(code: ErrorCode) {
  const { status, message } = errorTable[code];
  const content = {
    "application/json": { schema: { $ref: "#/components/schemas/Error" }, example: { error: message } },
  };
  const headers =
    status === 429 ? { "Retry-After": { description: "Seconds.", schema: { type: "integer" } } } : undefined;
  return [status, { description: message, content, headers }] as const;
}

function describe({
  tag,
  summary,
  description,
  security,
  params,
  query,
  body,
  takesForm,
  takesFile,
  givesFile,
  givesText,
  reply,
  errors,
}: Operation) {
  const types = ["application/json", ...(takesForm ? ["application/x-www-form-urlencoded"] : [])];
  return {
    tags: [tag],
    summary,
    description,
    security: security ? [{ [security]: [] }] : [],
    parameters: [...parameters("path", params), ...parameters("query", query)],
    requestBody: takesFile
      ? fileBody(takesFile)
      : body && {
          required: true,
          content: Object.fromEntries(types.map((type) => [type, { schema: jsonSchema(body, "input") }])),
        },
    responses: {
      200: {
        description: "Success",
        content: {
          [givesFile ?? (givesText ? "text/plain" : "application/json")]: {
            schema: jsonSchema(reply, "output"),
          },
        },
      },
      ...Object.fromEntries(errors.map(errorResponse)),
    },
  };
}

export function openApiDocument() {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) (paths[operation.path] ??= {})[operation.method] = describe(operation);
  return {
    openapi: "3.0.3",
    info: {
      title: "Shipbell",
      version: manifest.version,
      description: `${manifest.description} JSON bodies may have up to ${MAX_BODY_BYTES / 1024} KB.`,
    },
    servers: [{ url: "/" }],
    paths,
    components: {
      schemas: { Error: jsonSchema(errorBody, "output") },
      securitySchemes: {
        apiKey: {
          type: "apiKey",
          in: "header",
          name: "X-API-Key",
          description: "`API_KEY`. A bearer token works too.",
        },
        cronSecret: { type: "http", scheme: "bearer", description: "`CRON_SECRET`." },
      },
    },
  };
}
