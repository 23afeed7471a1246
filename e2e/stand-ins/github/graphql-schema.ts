import { assertObjectType, buildClientSchema, GraphQLError, parse, validate } from "graphql";
import type { DocumentNode, GraphQLFieldResolver, GraphQLSchema, IntrospectionQuery } from "graphql";
import { LRUCache } from "lru-cache";
import { resolvers } from "./graphql-resolvers";

let loaded: Promise<GraphQLSchema> | undefined;

/** GitHub's published schema with our resolvers. It is built on first use, so tests of REST never wait for it. */
export const loadSchema = () => (loaded ??= buildSchema());

async function buildSchema() {
  const published = await import("@octokit/graphql-schema");
  const schema = buildClientSchema(published.schema.json as IntrospectionQuery);
  for (const [type, fields] of Object.entries(resolvers))
    for (const field of Object.values(assertObjectType(schema.getType(type)).getFields()))
      field.resolve = (fields[field.name] ?? notModelled) as GraphQLFieldResolver<unknown, unknown>;
  return schema;
}

/** A field that GitHub has and the stand-in lacks is an error, where the default would be a quiet null. */
const notModelled: GraphQLFieldResolver<unknown, unknown> = (_source, _args, _context, info) => {
  throw new GraphQLError(`The stand-in does not model ${info.parentType}.${info.fieldName}.`);
};

/** Reads a plain object. */
export const fieldResolver: GraphQLFieldResolver<Record<string, unknown>, unknown> = (
  source,
  args,
  context,
  info,
) => {
  const value = source[info.fieldName];
  if (value === undefined) return notModelled(source, args, context, info);
  return typeof value === "function" ? value(args, info) : value;
};

const documents = new LRUCache<string, DocumentNode>({ max: 20 });
const validShapes = new LRUCache<string, true>({ max: 200 });

export function parseAndValidate(schema: GraphQLSchema, text: string) {
  const document = documents.get(text) ?? parse(text);
  documents.set(text, document);
  // Batches that differ only in their quoted names are equally valid, and validation is the dearest step.
  const shape = text.replace(/"[\w./@+-]*"/g, '""');
  const [error] = validShapes.get(shape) ? [] : validate(schema, document);
  if (error) throw error;
  validShapes.set(shape, true);
  return document;
}
