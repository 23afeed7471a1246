export const destinationsCalls = {};
