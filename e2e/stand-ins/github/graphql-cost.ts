import {
  getArgumentValues,
  getNamedType,
  Kind,
  type FragmentDefinitionNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type SelectionSetNode,
} from "graphql";

/**
 * Prices a query as GitHub documents it: a connection is fetched once for every node that could enclose it,
 * and 100 fetches make a point. Also lists the repositories that the query names.
 */
export function measureQuery(
  schema: GraphQLSchema,
  root: SelectionSetNode,
  fragments: Map<string, FragmentDefinitionNode>,
  variables: Record<string, unknown>,
) {
  const names: string[] = [];
  let fetches = 0;
  let nodeCount = 0;
  let dryRun = false;

  function walk({ selections }: SelectionSetNode, parent: GraphQLNamedType, enclosing: number) {
    for (const selection of selections) {
      if (selection.kind !== Kind.FIELD) {
        const fragment =
          selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value)! : selection;
        const type = fragment.typeCondition && schema.getType(fragment.typeCondition.name.value);
        walk(fragment.selectionSet, type ?? parent, enclosing);
        continue;
      }
      const field =
        selection.selectionSet && "getFields" in parent && parent.getFields()[selection.name.value];
      if (!field || !("args" in field)) continue;

      const args = getArgumentValues(field, selection, variables);
      if (field.name === "repository" && args.owner) names.push(`${args.owner}/${args.name}`);
      if (args.dryRun) dryRun = true;
      const pageSize = args.first ?? args.last;
      const nodes = typeof pageSize === "number" ? enclosing * pageSize : enclosing;
      if (typeof pageSize === "number") {
        fetches += enclosing;
        nodeCount += nodes;
      }
      walk(selection.selectionSet!, getNamedType(field.type), nodes);
    }
  }

  walk(root, schema.getQueryType()!, 1);
  return { names, nodeCount, dryRun, cost: Math.max(1, Math.round(fetches / 100)) };
}
