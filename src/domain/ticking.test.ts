import { expect, test } from "vitest";
import { readingAfter } from "./reading.ts";
import { namesAClock, signatureOf } from "./ticking.ts";

test.each([".time", ".hud.timeLeft", ".elapsed_ms", ".frameCount", ".playtime", "text hud #:#"])(
  "%s names a clock",
  (field) => expect(namesAClock(field)).toBe(true),
);

test.each([".tickets", ".secondary_ammo", ".times_died", ".sticks", ".warframe_parts"])("%s names none", (field) =>
  expect(namesAClock(field)).toBe(false),
);

test("states that only share out the same small numbers in another way have other signatures", () => {
  const signatures = Array.from({ length: 10_000 }, (_, count) => {
    const [gold, hp, wood, ore] = [...String(count).padStart(4, "0")].map(Number);
    return signatureOf(readingAfter({ state: { fields: { gold, hp, wood, ore } } } as never), () => false);
  });
  expect(new Set(signatures).size).toBe(signatures.length);
});
