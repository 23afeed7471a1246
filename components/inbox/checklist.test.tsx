import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Checklist } from "./checklist";

test.each([
  [true, "/dashboard/7/settings/new"],
  [false, "/dashboard/7/settings/members"],
])("where personal is %s, inviting leads to %s", (personal, path) => {
  const html = renderToStaticMarkup(<Checklist progress={{ personal }} base="/dashboard/7" />);
  expect(html).toContain(`href="${path}">Invite<`);
});
