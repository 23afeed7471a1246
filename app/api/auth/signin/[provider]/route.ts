import { goToProvider } from "@/lib/api/auth";
import { handle } from "@/lib/api/handle";

// Reached by a link, because the content security policy keeps forms from leading to another site.
export const GET = handle<{ provider: string }>(({ request, params, query }) =>
  goToProvider(request, params.provider, query.next),
);
