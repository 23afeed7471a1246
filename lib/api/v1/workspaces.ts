export const workspacesCalls = {};
