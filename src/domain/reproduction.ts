import * as z from "zod";
import { actionSchema, describeAction } from "./actions.ts";
import { FINDING_KINDS, type FindingKind } from "./findings.ts";
import { duration, formatVersion, strict } from "./schema-parts.ts";

/** A dead end is probed with this many actions at most, and a wait. */
export const MAX_PROBES = 40;

const recordedTurn = strict({
  actions: z.array(actionSchema).min(1),
  /** What was true before the turn. A replay that finds otherwise has diverged. */
  hint_key: z.string().optional(),
  control: z.string().optional(),
});

/** What is needed, beyond the oracles that are always on, to see the finding again. */
const symptomSchema = strict({
  rule: z.string().optional(),
  /** `from` counts the turns before the check's step. */
  check: strict({ expr: z.string(), until: z.string().optional(), from: z.int().min(0) }).optional(),
  /** After the turns, none of these changes anything but the `clocks`. With `at`, the player is stuck there, and menus may open. */
  idle: strict({
    probes: z.array(recordedTurn).min(1),
    clocks: z.array(z.string()),
    at: z.string().optional(),
  }).optional(),
});

const SYMPTOM_FOR: Partial<Record<FindingKind, keyof Symptom>> = {
  invariant: "rule",
  check: "check",
  dead_end: "idle",
  dead_control: "idle",
};

/** It names no command, so a file from someone else cannot start a program. */
const gameSchema = z.union([
  strict({ project: z.string(), target: z.string() }),
  strict({
    page: z.string(),
    bridge: z.string().optional(),
    viewport: z.string(),
    allow_hosts: z.array(z.string()),
    ignore_errors: z.array(z.string()),
  }),
]);

export const reproductionSchema = strict({
  version: formatVersion(1),
  title: z.string(),
  kind: z.enum(FINDING_KINDS),
  steps: z.array(z.string()),
  /** Paths are relative to the file's folder. */
  game: gameSchema,
  seed: z.int(),
  environment_timing: duration.optional(),
  cause: z.string(),
  symptom: symptomSchema,
  turns: z.array(recordedTurn),
}).superRefine(({ kind, symptom, turns }, context) => {
  // With nothing to look for, a replay would say that the bug is fixed.
  const needed = SYMPTOM_FOR[kind];
  if (needed && !symptom[needed])
    context.addIssue({ code: "custom", path: ["symptom"], message: `A finding of this kind needs "${needed}" here.` });
  if ((symptom.check?.from ?? 0) > turns.length)
    context.addIssue({ code: "custom", path: ["symptom", "check", "from"], message: "This is past the last turn." });
});

export type Reproduction = z.infer<typeof reproductionSchema>;
export type RecordedTurn = z.infer<typeof recordedTurn>;
export type Symptom = z.infer<typeof symptomSchema>;

export function turnsToShow({ turns, symptom }: Pick<Reproduction, "turns" | "symptom">, kind: string): RecordedTurn[] {
  return kind === "dead_control" ? [...turns, ...(symptom.idle?.probes ?? [])] : turns;
}

/** Steps that a person can follow. Repeats are folded. */
export function plainSteps(turns: readonly RecordedTurn[]): string[] {
  const steps: { text: string; count: number }[] = [{ text: "start the game", count: 1 }];
  for (const { actions, control } of turns) {
    for (const action of actions) {
      const said = describeAction(action);
      const text = control && "click" in action ? said.replace("(", () => `"${control}" at (`) : said;
      const last = steps.at(-1);
      if (last?.text === text) last.count++;
      else steps.push({ text, count: 1 });
    }
  }
  return steps.map(
    ({ text, count }) => `${text[0]?.toUpperCase()}${text.slice(1)}${count > 1 ? `, ${count} times` : ""}`,
  );
}
