export const packageOf = ({ source, key }: { source: string; key: string }) => `${source}:${key}`;

export const identityOf = (dependency: { source: string; key: string; version: string }) =>
  `${packageOf(dependency)} ${dependency.version}`;
