/** Gmail clips a mail at 102 KB, and the unsubscribe link with it. Base64 adds 37% to these bytes. */
export const MAX_BYTES = 70_000;
const MAX_QUOTED_PRINTABLE_BYTES = 100_000;

/** Quoted-printable triples `=` and every byte beyond ASCII. */
export const encodedBytes = (html: string) =>
  Buffer.byteLength(html) + 2 * Buffer.byteLength(html.replace(/[ -<>-~]+/g, ""));

/** Quoted-printable also adds three bytes to each line. */
export const fitsGmail = (html: string) =>
  Buffer.byteLength(html) <= MAX_BYTES && encodedBytes(html) * (76 / 73) <= MAX_QUOTED_PRINTABLE_BYTES;
