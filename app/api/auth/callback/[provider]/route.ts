import { returnFromProvider } from "@/lib/api/auth";
import { handle } from "@/lib/api/handle";

export const GET = handle<{ provider: string }>(({ request, params }) =>
  returnFromProvider(request, params.provider),
);
