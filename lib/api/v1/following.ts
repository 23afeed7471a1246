export const followingCalls = {};
