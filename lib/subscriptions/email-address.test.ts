import { expect, test } from "vitest";
import { emailAddress } from "./email-address";

test.each([
  [" Ada@Example.COM\n", "ada@example.com"],
  ["Ada Lovelace <ada@example.com>", "ada@example.com"],
  ["mailto:ada@example.com", "ada@example.com"],
  ["\u200Bada@example.com\u00A0", "ada@example.com"],
  ["o'neil+x=y@mail.example.co.uk", "o'neil+x=y@mail.example.co.uk"],
  ["ada@bücher.example", "ada@xn--bcher-kva.example"],
])("%j is %s", (typed, address) => {
  expect(emailAddress.parse(typed)).toBe(address);
});

test.each([
  "ada",
  "ada@",
  "ada@example",
  "a b@example.com",
  "a..b@example.com",
  "ada@example..com",
  "ada@-x.com",
  "a@b@example.com",
  "=?utf-8?q?ada?=@example.com",
  `${"a".repeat(65)}@example.com`,
  "ada@example.com\0",
])("%j is refused", (typed) => {
  expect(emailAddress.safeParse(typed).success).toBe(false);
});
