/** The cookie by which /dashboard returns to the workspace last used in this browser. */
export const LAST_WORKSPACE = "shipbell-workspace";
