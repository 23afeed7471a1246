// Apart from invitations.ts, so that tidying does not load Next.js into a worker.
import { DAY } from "@/lib/platform/clock";

export const INVITATION_LASTS = 7 * DAY;
