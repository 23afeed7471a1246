// Apart from pause-sending.ts, so that the launcher can ask about the pause without loading Prisma.

/** The Provider row whose pause holds every channel. Its `nextSlotAt` stays at the time the pause began. */
export const ALL_SENDING = "sending";

export const INDEFINITELY = new Date("9999-01-01");

export const PAUSED_NOTICE = "Sending is paused, and mail waits until `shipbell resume`.";
