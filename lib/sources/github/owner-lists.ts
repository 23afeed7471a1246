import type { ListPage, Meter, OwnerList } from "../source";
import { PAGE } from "../common/list-window";
import { asking } from "./asking";

// GitHub answers for an organisation under /users too.
const PATHS: Record<OwnerList, string> = { stars: "starred", repositories: "repos" };

/** One page of an owner's list, without the private repositories that a token may be shown. */
export const readOwnerPage = (owner: string, list: OwnerList, page: number, meter: Meter) =>
  asking(meter, async (client): Promise<ListPage> => {
    const { body, hasNext } = await client.repositories(
      `users/${owner}/${PATHS[list]}?per_page=${PAGE}&page=${page}`,
    );
    const projects = body!
      .filter((repository) => !repository.private)
      .map(({ full_name, archived, fork }) => ({ name: full_name, archived: !!archived, fork: !!fork }));
    return { kind: "listed", projects, hasNext };
  });
