import { expect, test } from "vitest";
import { readingAfter } from "./reading.ts";
import { signatureOf } from "./ticking.ts";

test("states that only share out the same small numbers in another way have other signatures", () => {
  const signatures = Array.from({ length: 10_000 }, (_, count) => {
    const [gold, hp, wood, ore] = [...String(count).padStart(4, "0")].map(Number);
    return signatureOf(readingAfter({ state: { fields: { gold, hp, wood, ore } } } as never), () => false);
  });
  expect(new Set(signatures).size).toBe(signatures.length);
});
