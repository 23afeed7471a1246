import { backToPage } from "@/app/(site)/token-page";
import { signInByMail } from "@/lib/api/auth";
import { handle } from "@/lib/api/handle";
import { isAppError } from "@/lib/errors";

/** The POST of a mailed link that signs in. When the link does not work, its page says so. */
export const signInRoute = (
  page: string,
  redeem: (token: string, request: Request) => Promise<{ sessionId: string; next: string }>,
) =>
  handle<{ token: string }>(({ request, params: { token } }) =>
    signInByMail(request, () => redeem(token, request)).catch((error) => {
      if (isAppError(error) && error.code === "forbidden") throw error;
      return backToPage(page, token, Promise.reject(error));
    }),
  );
