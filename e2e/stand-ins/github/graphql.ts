import { executeSync, getOperationAST, getVariableValues, GraphQLError, Kind } from "graphql";
import type { GraphQLResolveInfo } from "graphql";
import { z } from "zod";
import { parseJson, type Reply } from "../http";
import { reuseAnswers } from "./graphql-cache";
import { measureQuery } from "./graphql-cost";
import { typedError } from "./graphql-paging";
import { fieldResolver, loadSchema, parseAndValidate } from "./graphql-schema";
import { timestamp } from "./release";
import { ipAllowListMessage, type Repos } from "./repo";
import { failure } from "./rest-bodies";
import type { GitHubRequest, GitHubState, RepositoryFault } from "./types";

const bodySchema = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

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
      throw new GraphQLError("The stand-in runs one query at a time, and no mutations.");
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

  const answers = reuseAnswers();
  const rootValue = {
    rateLimit: { ...budget.summary(), cost, nodeCount, resetAt: timestamp(budget.resetAt) },
    repository: (args: RepositoryArgs, info: GraphQLResolveInfo) =>
      dryRun ? null : answers.unlessKnown(resolveRepository(args, repos, fault), info),
  };
  const result = executeSync({ ...query.execution, rootValue, fieldResolver });
  const errors = result.errors?.map(({ extensions, path, locations, message }) => ({
    ...extensions,
    path,
    locations,
    message,
  }));
  const errorsMember = errors ? `,"errors":${JSON.stringify(errors)}` : "";
  return { status: 200, json: `{"data":${answers.dataAsJson(result)}${errorsMember}}` };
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
  return repo;
}
