import {
  buildClientSchema,
  executeSync,
  getOperationAST,
  getVariableValues,
  GraphQLError,
  Kind,
  parse,
  validate,
  type DocumentNode,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  type IntrospectionQuery,
} from "graphql";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { parseJson, type Reply } from "../http";
import { measureQuery } from "./graphql-cost";
import { repositoryNode } from "./graphql-nodes";
import { typedError } from "./graphql-paging";
import { timestamp } from "./release";
import { ipAllowListMessage, type Repos } from "./repo";
import { failure } from "./rest-bodies";
import type { GitHubRequest, GitHubState, RepositoryFault } from "./types";

const bodySchema = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

// Most of a second's work, which tests that use only REST never pay.
let publishedSchema: Promise<GraphQLSchema> | undefined;
const loadSchema = () =>
  (publishedSchema ??= import("@octokit/graphql-schema").then(({ schema }) =>
    buildClientSchema(schema.json as IntrospectionQuery),
  ));

const documents = new LRUCache<string, DocumentNode>({ max: 20 });
const validShapes = new LRUCache<string, true>({ max: 200 });

function parseAndValidate(schema: GraphQLSchema, text: string) {
  const document = documents.get(text) ?? parse(text);
  documents.set(text, document);
  // Batches that differ only in their quoted names are equally valid, and validation is the dearest step.
  const shape = text.replace(/"[\w./@+-]*"/g, '""');
  const [error] = validShapes.get(shape) ? [] : validate(schema, document);
  if (error) throw error;
  validShapes.set(shape, true);
  return document;
}

const refusedWith = (error: object): Reply => ({ status: 200, body: { errors: [error] } });

/** Parses, validates and prices a request's body, without running it. */
export async function prepareQuery(body: string) {
  const schema = await loadSchema();
  const { data } = bodySchema.safeParse(parseJson(body));
  if (!data) return { names: [], refusal: failure(400, "Problems parsing JSON") };

  const { query: text, variables, operationName } = data;
  try {
    const document = parseAndValidate(schema, text);
    const operation = getOperationAST(document, operationName);
    if (operation?.operation !== "query")
      throw new GraphQLError("The stand-in runs exactly one named query.");
    const { coerced, errors } = getVariableValues(
      schema,
      operation.variableDefinitions ?? [],
      variables ?? {},
    );
    if (errors) throw errors[0];

    const fragments = document.definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
    const fragmentsByName = new Map(fragments.map((fragment) => [fragment.name.value, fragment]));
    const measures = measureQuery(schema, operation.selectionSet, fragmentsByName, coerced);
    return { text, ...measures, execution: { schema, document, operationName, variableValues: variables } };
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    return { text, names: [], refusal: refusedWith(error) };
  }
}

export function answerGraphql(
  query: Awaited<ReturnType<typeof prepareQuery>>,
  request: GitHubRequest,
  repos: Repos,
  state: GitHubState,
  fault?: RepositoryFault,
): Reply {
  if (state.graphqlRefused) return failure(403, "Resource not accessible by personal access token");
  if (!("execution" in query)) return query.refusal;

  const { cost, nodeCount, dryRun } = query;
  const budget = state.quota.graphql;
  if (nodeCount > 500_000) {
    const message = `This query requests up to ${nodeCount} possible nodes which exceeds the maximum limit of 500,000.`;
    return refusedWith({ type: "MAX_NODE_LIMIT_EXCEEDED", message });
  }
  if (cost > budget.remaining) {
    const type = state.graphqlLimitType;
    const code = type === "RATE_LIMIT" ? "graphql_rate_limit" : undefined;
    return refusedWith({ type, code, message: "API rate limit exceeded for user ID 1." });
  }
  request.points = dryRun ? 0 : cost;
  budget.used += request.points;
  if (request.repositories > state.graphqlTimeoutAbove) {
    const message = "Something went wrong while executing your query. This may be the result of a timeout.";
    return { status: 502, body: { data: null, errors: [{ message }] } };
  }

  const rootValue = {
    rateLimit: { ...budget.summary(), cost, nodeCount, resetAt: timestamp(budget.resetAt) },
    repository: (args: RepositoryArgs) => (dryRun ? null : resolveRepository(args, repos, fault)),
  };
  const { data, errors } = executeSync({ ...query.execution, rootValue, fieldResolver });
  const typed = errors?.map(({ extensions, path, locations, message }) => ({
    ...extensions,
    path,
    locations,
    message,
  }));
  return { status: 200, body: { data, errors: typed } };
}

type RepositoryArgs = { owner: string; name: string; followRenames: boolean };

function resolveRepository(
  { owner, name, followRenames }: RepositoryArgs,
  repos: Repos,
  fault?: RepositoryFault,
) {
  const fullName = `${owner}/${name}`;
  if (fault?.repository.toLowerCase() === fullName.toLowerCase())
    throw typedError(fault.type ?? "INTERNAL", fault.message ?? "This repository could not be loaded.");

  const repo = repos.find(fullName);
  // How GraphQL reports a blocked repository is undocumented. Here only REST tells it from a missing one.
  if (!repo || repo.blocked || !(followRenames || repo.isNamed(fullName)))
    throw typedError("NOT_FOUND", `Could not resolve to a Repository with the name '${fullName}'.`);
  if (repo.ipAllowList) throw typedError("FORBIDDEN", ipAllowListMessage(repo));
  return repositoryNode(repo);
}

/** A field that is in the schema but not modelled here is an error, where the default would be a quiet null. */
const fieldResolver: GraphQLFieldResolver<Record<string, unknown>, unknown> = (
  source,
  args,
  _context,
  info,
) => {
  const value = source[info.fieldName];
  if (value === undefined)
    throw new GraphQLError(`The stand-in does not model ${info.parentType}.${info.fieldName}.`);
  return typeof value === "function" ? value(args) : value;
};
