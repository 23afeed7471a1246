export const operatorCalls = {};
