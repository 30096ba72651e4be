import { hasOwnState } from "./game-state.ts";
import { looksLike, pictureOf, showsSpots, spotsBetween } from "./glimpse.ts";
import { publicState } from "./private-fields.ts";
import { type Fact, factsBeyond, type Reading, readingAfter } from "./reading.ts";
import type { RouteGuard } from "./route.ts";
import { readNumber } from "./text-forms.ts";
import { showsAClock } from "./ticking.ts";
import type { Turn } from "./turn.ts";

const MAX_FIELDS = 6;
const MAX_VALUES = 3;
/** Ids, times, measures and prose differ from run to run, or from build to build, with nothing wrong. */
const VARIES = /\d{4}|\d\.\d|\d:\d\d|^.{60}|\b(?=\w*\d\w*\d)(?=\w*[a-z]\w*[a-z])\w{8}/i;

/** By state where that alone is read, since copies of a turn share it. */
const readings = new WeakMap<object, Reading>();

/** Routes are committed and passed around, so they hold nothing private. The screen stands in for a missing state. */
function factsOf(turn: Turn): Reading {
  const { state, survey } = turn;
  const key = state && hasOwnState(state) ? state.fields : turn;
  let reading = readings.get(key);
  if (!reading) {
    const seen = hasOwnState(state)
      ? { state: { ...state, fields: publicState(state?.fields ?? {}) } }
      : { survey: survey && { ...survey, looks: [], picture: [], layout: [] } };
    reading = readingAfter(seen as Turn);
    if (hasOwnState(state) || survey) readings.set(key, reading);
  }
  return reading;
}

const nameOf = ({ field }: Fact): string => field.replace(/^\./, "");
const valuesOf = (reading: Reading, name: string): string[] =>
  [...reading.values()].filter((fact) => nameOf(fact) === name).map(({ value }) => value);

function movement(name: string, before: Reading, after: Reading): "up" | "down" | "elsewhere" | undefined {
  const [from = [], to = []] = [before, after].map((reading) => valuesOf(reading, name));
  if (String(from) === String(to)) return undefined;
  const isCount = from.length === 1 && to.length === 1 && !/[@\]]/.test(name) && /^[^,]*\d[^,]*$/.test(String(to));
  const rise = isCount ? (readNumber(String(to)) ?? 0) - (readNumber(String(from)) ?? 0) : 0;
  return rise === 0 ? "elsewhere" : rise > 0 ? "up" : "down";
}

/** Where a step began. */
export function guardAt({ state, glimpse }: Turn): RouteGuard {
  return { hint_key: state?.hintKey, picture: glimpse && pictureOf(glimpse) };
}

/** What a turn brought about. `ticks` knows the facts that change by themselves. */
export function guardBetween(
  before: Turn,
  after: Turn,
  next: Turn | undefined,
  ticks: (fact: Fact) => boolean,
): RouteGuard {
  const [earlier, now] = [factsOf(before), factsOf(after)];
  // With no prototype, since a field may be named `constructor`.
  const has: Record<string, string[]> = Object.create(null);
  const went: NonNullable<RouteGuard["went"]> = {};
  const gained = factsBeyond(now, earlier).filter((fact) => !ticks(fact) && !showsAClock(fact));
  const lost = factsBeyond(earlier, now).filter((fact) => !ticks(fact) && fact.kind === "word");
  // The shallowest fields are the game's own summary of where it stands.
  for (const fact of gained.sort((a, b) => a.field.split(".").length - b.field.split(".").length)) {
    const name = nameOf(fact);
    const isExact = fact.kind !== "number" && !VARIES.test(fact.value);
    const way = !isExact && valuesOf(earlier, name).length > 0 ? movement(name, earlier, now) : undefined;
    if (isExact && (has[name] || Object.keys(has).length < MAX_FIELDS))
      has[name] = [...(has[name] ?? []), fact.value].slice(0, MAX_VALUES);
    else if (way && !has[`${name}[]`] && Object.keys(went).length < MAX_FIELDS) went[name] = way;
  }
  for (const name of Object.keys(went)) if (has[`${name}[]`]) delete went[name];
  if (lost[0] && Object.keys({ ...has, ...went }).length === 0) went[nameOf(lost[0])] = "elsewhere";
  const unlessEmpty = <T extends object>(record: T): T | undefined =>
    Object.keys(record).length ? { ...record } : undefined;
  const spots = before.glimpse && after.glimpse && spotsBetween(before.glimpse, after.glimpse, next?.glimpse);
  return { ...guardAt(after), has: unlessEmpty(has), went: unlessEmpty(went), spots };
}

/** One part of a guard, as it stands now. */
export interface GuardPart {
  met: boolean;
  /** It may well fail in a sound game. */
  soft: boolean;
  /** It is something that the turn did, and not only where the game is. */
  isEffect: boolean;
  field?: string;
  why: string;
}

/** Each part of a guard for `turn`, where `before` is the turn before the action. */
export function partsOf(
  { hint_key, has = {}, went = {}, picture, spots }: RouteGuard,
  before: Turn,
  turn: Turn,
): GuardPart[] {
  const { state, glimpse } = turn;
  const parts: GuardPart[] = [];
  const [hard, soft] = [
    { soft: false, isEffect: true },
    { soft: true, isEffect: true },
  ];
  if (hint_key !== undefined) {
    parts.push({
      soft: false,
      isEffect: hint_key !== before.state?.hintKey,
      met: hint_key === state?.hintKey,
      why: `the hint key was "${state?.hintKey}", not "${hint_key}"`,
    });
  }
  for (const [field, values] of Object.entries(has)) {
    const now = valuesOf(factsOf(turn), field);
    const why = `${field} was ${JSON.stringify(now.slice(0, 5).join("; "))}, not ${JSON.stringify(values.join("; "))}`;
    parts.push({
      ...(field.endsWith("@") ? soft : hard),
      field,
      met: values.every((value) => now.includes(value)),
      why,
    });
  }
  for (const [field, way] of Object.entries(went)) {
    const moved = movement(field, factsOf(before), factsOf(turn));
    parts.push({
      ...soft,
      field,
      met: way === "elsewhere" ? moved !== undefined : moved === way,
      why: `${field} did not go ${way}`,
    });
  }
  if (picture)
    parts.push({
      soft: false,
      isEffect: false,
      met: Boolean(glimpse && looksLike(glimpse, picture)),
      why: "the picture was another",
    });
  if (spots)
    parts.push({
      ...soft,
      met: Boolean(glimpse && showsSpots(glimpse, spots)),
      why: "the picture did not change as it had",
    });
  return parts;
}

/** Whether a turn changed anything that a guard could hold. */
export function changedAnything(before: Turn, after: Turn, ticks: (fact: Fact) => boolean): boolean {
  const { has, went, spots, hint_key } = guardBetween(before, after, undefined, ticks);
  return Boolean(has ?? went ?? spots) || hint_key !== before.state?.hintKey;
}
