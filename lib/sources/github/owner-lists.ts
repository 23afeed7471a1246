import type { Budget, ListPage, Meter, OwnerList } from "../source";
import { budgets, Refused } from "./api";
import { PAGE } from "../common/list-window";
import { readingOf } from "./failures";
import { restClient } from "./rest-client";

// GitHub answers for an organisation under /users too.
const PATHS: Record<OwnerList, string> = { stars: "starred", repositories: "repos" };

/** One page of an owner's list, without the private repositories that a token may be shown. */
export async function readOwnerPage(
  budget: Budget,
  meter: Meter,
  wanted: { owner: string; list: OwnerList; page: number },
): Promise<ListPage> {
  const path = `users/${wanted.owner}/${PATHS[wanted.list]}?per_page=${PAGE}&page=${wanted.page}`;
  try {
    const { body, hasNext } = await restClient(budget, meter).repositories(path);
    const projects = body!
      .filter((repository) => !repository.private)
      .map(({ full_name, archived, fork }) => ({ name: full_name, archived: !!archived, fork: !!fork }));
    return { kind: "listed", projects, hasNext };
  } catch (error) {
    return error instanceof Refused ? readOwnerPage(budgets.anonymous, meter, wanted) : readingOf(error);
  }
}
