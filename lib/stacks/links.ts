type Place = { workspaceId: number; stackId: number };

export const stackPath = ({ workspaceId, stackId }: Place) => `/dashboard/${workspaceId}/stacks/${stackId}`;

/** By name, so that the link in an old alert outlives an upgrade. */
export const briefPath = (place: Place, { source, key }: { source: string; key: string }, version: string) =>
  `${stackPath(place)}/brief?${new URLSearchParams({ package: `${source}:${key}`, from: version })}`;

export const findingPath = (place: Place, findingId: number) =>
  `${stackPath(place)}/findings?findingId=${findingId}`;
