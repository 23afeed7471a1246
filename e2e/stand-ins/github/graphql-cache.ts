import { hash } from "node:crypto";
import type { ASTNode, ExecutionResult, GraphQLResolveInfo } from "graphql";
import type { Repo } from "./repo";

/** Each repository's last answer. A scan asks the same of an unchanged repository again and again. */
const lastAnswers = new WeakMap<Repo, { key: string; json: string }>();

const sourceOf = (node?: ASTNode) => node?.loc?.source.body.slice(node.loc.start, node.loc.end);

/** Covers all that an answer depends on: the selection, the variables in it and the repository's state. */
function keyOf(repo: Repo, { fieldNodes, fragments, variableValues }: GraphQLResolveInfo) {
  const selection = [...fieldNodes.map((field) => field.selectionSet), ...Object.values(fragments)]
    .map(sourceOf)
    .join();
  const variables = selection.match(/\$\w+/g)?.map((name) => variableValues[name.slice(1)]);
  const state = [repo.revision, repo.fullName, repo.description, repo.stars, repo.private, repo.archived];
  return hash("sha1", selection + JSON.stringify([variables, state]));
}

/** For one execution: leaves out the repositories whose answer is known, and puts those answers in the reply. */
export function reuseAnswers() {
  const known = new Map<unknown, string>();
  const fresh = new Map<unknown, { repo: Repo; key: string }>();
  return {
    unlessKnown(repo: Repo, info: GraphQLResolveInfo) {
      const key = keyOf(repo, info);
      const last = lastAnswers.get(repo);
      if (last?.key === key) {
        known.set(info.path.key, last.json);
        return null;
      }
      fresh.set(info.path.key, { repo, key });
      return repo;
    },

    dataAsJson({ data, errors }: ExecutionResult) {
      if (!data) return "null";
      for (const error of errors ?? []) fresh.delete(error.path?.[0]);
      const members = Object.entries(data).map(([alias, value]) => {
        const json = known.get(alias) ?? JSON.stringify(value);
        const made = fresh.get(alias);
        if (made) lastAnswers.set(made.repo, { key: made.key, json });
        return `"${alias}":${json}`;
      });
      return `{${members.join()}}`;
    },
  };
}
