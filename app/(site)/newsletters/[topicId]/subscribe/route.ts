import { readFields } from "@/lib/api/body";
import { handle, seeOther } from "@/lib/api/handle";
import { isAppError } from "@/lib/errors";
import { topicIdSchema, validate } from "@/lib/errors/validate";
import { requestSignUp } from "@/lib/newsletters/sign-up/request-sign-up";

/**
 * The form that other sites embed. Any site may post here, since that only ever mails a link. The browser is not marked
 * as the one that asked, or a site could make the link confirm itself for a visitor who never asked.
 */
export const POST = handle<{ topicId: string }>(async ({ request, actor, params }) => {
  const topicId = validate(topicIdSchema, params.topicId, "not_found");
  const page = `/newsletters/${topicId}`;
  try {
    await requestSignUp(actor, topicId, await readFields(request));
    return seeOther(`${page}?form=sent`);
  } catch (error) {
    if (!isAppError(error)) throw error;
    const problem = error.extra.details?.[0]?.field === "name" ? "name" : error.code;
    return seeOther(`${page}?form=${problem}`);
  }
});
