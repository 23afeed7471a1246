export const inboxCalls = {};
