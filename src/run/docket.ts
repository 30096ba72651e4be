import type { Launcher } from "../domain/game.ts";
import { inParallel } from "../domain/in-parallel.ts";
import type { Op } from "../domain/op.ts";
import type { Place } from "../domain/player.ts";
import { type Court, Hearing } from "./confirm.ts";
import type { Case, Ledger } from "./ledger.ts";
import { pathBetween } from "./navigator.ts";
import type { SlowPlaces } from "./slow-places.ts";

/** Most findings need less than an equal share of the spare time, so each may take this many. */
const SHARES = 1.5;

/** One finding, or the slow places of one screen. */
interface Item {
  needMs: number;
  /** `allot` gives the time for a hearing that begins now. */
  hear(court: Court, allot: () => Allotment): Promise<unknown>;
}

/** Items that are heard side by side, one on each launcher. */
interface Sitting {
  items: readonly Item[];
  launchers: readonly Launcher[];
}

interface Allotment {
  shareMs: number;
  mostMs: number;
}

/**
 * Confirms and shrinks each case that code can judge, the cheap and the hard ones first, and several at once if the
 * game allows it. Before them come the places where a turn was given up, since the verdict may hang on those. They take
 * long, and a dead end is not reported without a replay, so it goes ahead of them. Returns what is left in doubt.
 */
export async function hearAll(
  court: Court,
  ledger: Ledger,
  slowPlaces: SlowPlaces | undefined,
  op: Op,
): Promise<string | undefined> {
  let doubt: string | undefined;
  let isAnyStuck = false;
  const ofCase = ({ place, finding }: Case): Item => ({
    needMs: hearingOf(court, place, finding).needMs,
    async hear(room, allot) {
      const [hearing, { shareMs, mostMs }] = [hearingOf(room, place, finding), allot()];
      await hearing.hold(shareMs, op.within(mostMs));
      hearing.logVerdict(finding);
    },
  });
  const ofScreen = (places: Place[]): Item => ({
    needMs: hearingOf(court, places[0] as Place).needMs,
    async hear(room, allot) {
      for (const place of places) {
        const hearing = hearingOf(room, place);
        await hearing.hold(allot().shareMs, op);
        isAnyStuck ||= hearing.seen !== undefined;
        if (hearing.seen) return enterSlowPlace(ledger, hearing, place);
        if (!hearing.wasCleanOnce) doubt ??= `A turn took too long, and the game may be stuck: ${hearing.doubt}.`;
      }
    },
  });
  const cases = ledger.cases
    .filter(({ finding }) => finding.kind !== "reported" && (finding.kind !== "check" || finding.symptom))
    .toSorted((a, b) => rankOf(a) - rankOf(b));
  const screens = slowPlaces?.groups ?? [];
  const goesAhead = ({ finding }: Case): boolean => screens.length > 0 && finding.kind === "dead_end";
  const others = cases.filter((one) => !goesAhead(one));
  const { launcher } = court.game;
  const all = [launcher, ...((cases.length > 1 && (await launcher.siblings?.())) || [])];
  // A hang or a stall is judged by the wall clock, so no other game may slow it down.
  const sittings = [
    { launchers: all, items: cases.filter(goesAhead).map(ofCase) },
    { launchers: [launcher], items: screens.map(ofScreen) },
    { launchers: all, items: others.filter((one) => !isSlow(one)).map(ofCase) },
    { launchers: [launcher], items: others.filter(isSlow).map(ofCase) },
  ];
  for (const [at, sitting] of sittings.entries())
    await hold(
      sitting,
      court,
      sittings.slice(at + 1).flatMap((later) => needsOf(later)),
      op,
    );
  if (doubt && op.remainingMs <= 0) doubt += " Raise budget.confirm.";
  if (slowPlaces?.hasDropped && !isAnyStuck)
    doubt ??= "Many turns took too long, and only some could be replayed. Raise budget.time.";
  return doubt ?? ledger.excused?.message;
}

const isSlow = ({ finding: { kind } }: Case): boolean => kind === "hang" || kind === "stall";

function rankOf({ finding: { kind, hard }, known, place }: Case): number {
  if (known) return 1e9;
  // However late a button was found to be dead, it mostly was from the first.
  return (kind === "dead_control" ? Math.min(place.depth, 20) : place.depth) * (hard ? 1 : 2);
}

const hearingOf = (court: Court, place: Place, finding?: Case["finding"]): Hearing =>
  new Hearing(
    court,
    { kind: "stall", cause: undefined, ...finding, symptom: finding?.symptom ?? {} },
    pathBetween(undefined, place),
  );

/** What the items from `first` on need of any one launcher. */
const needsOf = ({ items, launchers }: Sitting, first = 0): number[] =>
  items.slice(first).flatMap(({ needMs }, at) => (at % launchers.length === 0 ? needMs : []));

/** Each launcher takes the next item whenever it is free. `laterMs` is what the items of later sittings need. */
async function hold(sitting: Sitting, court: Court, laterMs: readonly number[], op: Op): Promise<void> {
  const { items, launchers } = sitting;
  const free = launchers.toReversed();
  const hear = async (item: Item): Promise<void> => {
    const launcher = free.pop() as Launcher;
    const needs = [...needsOf(sitting, items.indexOf(item)), ...laterMs];
    await item.hear({ ...court, game: { ...court.game, launcher } }, () => shareOut(needs, op));
    free.push(launcher);
  };
  await inParallel(items, hear, launchers.length);
}

/** For the first of the hearings that wait: its share of the time, and the most that it may take to be confirmed. */
function shareOut([own = 0, ...others]: readonly number[], { remainingMs }: Op): Allotment {
  const equalMs = remainingMs / (1 + others.length);
  // A path that is too long for its share may yet be cut short, so it is not left out.
  const [ownMs = 0, ...owedMs] = [own, ...others].map((needMs) => Math.min(needMs, equalMs));
  const othersMs = owedMs.reduce((sum, ms) => sum + ms, 0);
  const spareMs = (remainingMs - ownMs - othersMs) * Math.min(1, SHARES / (1 + others.length));
  return { shareMs: ownMs + spareMs, mostMs: remainingMs - othersMs / 2 };
}

/** A turn that was given up is a finding only if its replay has passed the target's limits. */
async function enterSlowPlace(ledger: Ledger, hearing: Hearing, place: Place): Promise<void> {
  const seen = ledger.pin(hearing.seen as Case["finding"]);
  const isEntered = (): boolean => ledger.cases.some(({ finding }) => finding.cause === seen.cause);
  if (isEntered()) return;
  const sighting = {
    turn: 0,
    place,
    circumstances: () => ({ earlier: hearing.obstacles, recent: [] }),
    evidence: async () => undefined,
  };
  hearing.logFilm();
  await ledger.record([seen], sighting).catch(() => {});
  if (isEntered()) hearing.logVerdict(seen);
}
