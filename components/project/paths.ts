export const projectPath = ({ source, name }: { source: string; name: string }) =>
  `/projects/${source}/${name}`;

/** The start page, filled in with a project. */
export const subscribePath = (name: string, source = "github") =>
  `/?repo=${encodeURIComponent(source === "github" ? name : `${source}:${name}`).replaceAll("%2F", "/")}`;

export const feedPath = (project: { source: string; name: string }) => `/feeds${projectPath(project)}`;
