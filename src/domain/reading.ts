import { isObject, type Json } from "./json.ts";
import type { Survey } from "./survey.ts";
import { hashOf } from "./text.ts";
import { readPosition } from "./text-forms.ts";
import type { Turn } from "./turn.ts";

/** A game state with this many facts says enough by itself, and the screen would only add noise. */
const RICH_STATE = 10;
const MAX_FACTS = 5000;
const MAX_VALUE_LENGTH = 200;

/** One thing that is true of a situation: `people[].asleep` has the value `merchant false`. */
export interface Fact {
  field: string;
  value: string;
  kind: "word" | "number" | "position" | "pixels";
  hash: number;
}

/** A situation as its facts, by their hashes. */
export type Reading = Map<number, Fact>;

function addFact(reading: Reading, field: string, value: string, kind: Fact["kind"]): void {
  const hash = hashOf(`${field}=${value}`);
  reading.set(hash, { field, value: value.slice(0, MAX_VALUE_LENGTH), kind, hash });
}

/**
 * The items of a list, and the entries of a map with numbered keys, share their fields. So the hundredth bullet is
 * one more value of a field that has had many, and not news.
 */
function readingOf(state: Json): Reading {
  const reading: Reading = new Map();
  const visit = (value: Json, field: string, owner: string): void => {
    if (reading.size >= MAX_FACTS) return;
    const position = readPosition(value);
    if (position) addFact(reading, `${field}@`, owner + Object.values(position).join(), "position");
    if (Array.isArray(value)) visitList(value, field, owner);
    else if (isObject(value)) {
      for (const [key, child] of Object.entries(value)) {
        if (position && /^[xyz]$/.test(key)) continue;
        if (/\d/.test(key)) visit(child, `${field}.${key.replace(/\d+/g, "#")}`, `${owner}${key} `);
        else visit(child, `${field}.${key}`, owner);
      }
    } else if (!position || String(value).length > 40) {
      // An item's own id needs no owner.
      addFact(
        reading,
        field,
        (owner === `${value} ` ? "" : owner) + value,
        typeof value === "number" ? "number" : "word",
      );
    }
  };
  const visitList = (items: Json[], field: string, owner: string): void => {
    const labels = items.map((item, at) => {
      const label = isObject(item) ? (item.id ?? item.name ?? at) : item;
      return String(typeof label === "object" && label !== null ? at : label);
    });
    addFact(reading, field, owner + labels.join(), "number");
    const counts = new Map<string, number>();
    for (const [at, item] of items.entries()) {
      const label = labels[at] as string;
      const count = (counts.get(label) ?? 0) + 1;
      counts.set(label, count);
      const isLeaf = typeof item !== "object" || item === null;
      visit(item, `${field}[]`, isLeaf ? owner : `${owner}${label}${count > 1 ? count : ""} `);
    }
  };
  visit(state, "", "");
  return reading;
}

/** The facts of `reading` that `other` lacks. */
export function factsBeyond(reading: Reading, other: Reading): Fact[] {
  const facts: Fact[] = [];
  for (const [hash, fact] of reading) if (!other.has(hash)) facts.push(fact);
  return facts;
}

function addScreen(reading: Reading, { screen, texts, looks, picture, layout = [] }: Survey): void {
  addFact(reading, "screen", screen, "word");
  for (const [place, text] of texts) {
    const form = text.replace(/-?\d[\d,.]*/g, "#");
    addFact(reading, `text ${place}`, form, "word");
    if (form !== text) addFact(reading, `text ${place} ${form}`, text, "number");
  }
  for (const look of looks) addFact(reading, /\d/.test(look) ? "numbered look" : "look", look, "word");
  for (const [cell, colour] of [...layout, ...picture].entries())
    addFact(reading, `picture ${cell}`, String(colour), "pixels");
}

/** Few, since a run keeps the state of every turn that counts, and a reading is larger than its state. */
const MAX_RECENT = 4;
const recent = new Map<Json, Reading>();

function recentReadingOf(fields: Json): Reading {
  const reading = recent.get(fields) ?? readingOf(fields);
  recent.set(fields, reading);
  if (recent.size > MAX_RECENT) recent.delete(recent.keys().next().value as Json);
  return reading;
}

/** The game state alone tells this turn's situation from others. */
export const isToldByState = (turn: Turn): boolean =>
  turn.state !== undefined && recentReadingOf(turn.state.fields).size >= RICH_STATE;

const readings = new WeakMap<Turn, { reading: Reading; survey: Survey | undefined }>();

/** What tells this turn's situation from others: the game state where it says enough, and else the screen too. */
export function readingAfter(turn: Turn): Reading {
  const { state, survey } = turn;
  const known = readings.get(turn);
  if (known && known.survey === survey) return known.reading;
  let reading = recentReadingOf(state?.fields ?? {});
  if (survey && reading.size < RICH_STATE) {
    reading = new Map(reading);
    addScreen(reading, survey);
  }
  readings.set(turn, { reading, survey });
  return reading;
}

/** Where the player stands: the state's positions, but for those of the things in its lists. Empty if it has none. */
export function standingAfter({ state }: Turn): string {
  let standing = "";
  for (const { kind, field, value } of recentReadingOf(state?.fields ?? {}).values())
    if (kind === "position" && !/\[\]|#/.test(field)) standing += `${standing && " "}${value}`;
  return standing;
}
