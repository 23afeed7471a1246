export const projectPath = ({ source, name }: { source: string; name: string }) =>
  `/projects/${source}/${name}`;

/** The start page, filled in with a project. */
export const subscribePath = (name: string) => `/?repo=${encodeURIComponent(name).replaceAll("%2F", "/")}`;
