import { packageOf } from "./dependencies/identity";

type Place = { workspaceId: number; stackId: number };

export const stackPath = ({ workspaceId, stackId }: Place) => `/dashboard/${workspaceId}/stacks/${stackId}`;

/** By name, so that the link in an old alert outlives an upgrade. */
export const briefPath = (place: Place, named: { source: string; key: string }, version: string) =>
  `${stackPath(place)}/brief?${new URLSearchParams({ package: packageOf(named), from: version })}`;

export const findingPath = (place: Place, findingId: number) =>
  `${stackPath(place)}/findings?findingId=${findingId}`;
