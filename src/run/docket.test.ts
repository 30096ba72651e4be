import { expect, test } from "vitest";
import { Op } from "../domain/op.ts";
import { hearAll } from "./docket.ts";

test("slow turns that were dropped unheard leave the run in doubt", async () => {
  const doubtIf = (hasDropped) => hearAll({ game: {} }, { cases: [] }, { groups: [], hasDropped }, Op.lasting(1000));
  expect([await doubtIf(true), await doubtIf(false)]).toEqual([expect.stringContaining("took too long"), undefined]);
});
