import type { Row } from "../manifest";

export const WHY = {
  local: "It is part of this project, or comes from a folder.",
  git: "It comes from a git repository.",
  url: "It comes from a URL.",
  registry: "It comes from another registry, which may be private.",
  missing: "This file is included, but was not sent.",
};

export const isSkipped = (row: Row) => "reason" in row;
