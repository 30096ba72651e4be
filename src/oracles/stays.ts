import type { Action } from "../domain/actions.ts";
import { MAX_PROBES } from "../domain/reproduction.ts";

const MAX_STAYS = 20_000;
const MAX_WAYS = MAX_PROBES * 10;
/** A player who can get to more situations than this without moving is busy with something. */
const MAX_REACH = 100;

/** What has been tried in one situation. */
export class Stay {
  /** Play has gone on from here, for good. */
  isFree = false;
  /** Each way out has been tried. */
  isSwept = false;
  /** Each key has, at least. */
  hasHadKeys = false;
  idleTries = 0;
  idleMs = 0;
  /** By way: those that changed nothing. */
  readonly idle = new Map<string, Action>();
  /** By way: where those led that left the player standing where it was, as opening a bag does. */
  readonly asides = new Map<string, Stay>();
  #firstWays: readonly string[] | undefined;

  /** `ways` are those on offer now. A control that was not there at first, such as a toast, need not be tried. */
  takeStock(ways: readonly string[]): void {
    this.#firstWays ??= ways;
    const isPassing = (way: string): boolean => way.startsWith("click") && !this.#firstWays?.includes(way);
    const left = ways.filter((way) => !this.idle.has(way) && !this.asides.has(way));
    this.isSwept ||= left.every(isPassing);
    this.hasHadKeys ||= !left.some((way) => way.startsWith("key"));
  }

  addIdle(way: string, action: Action, gameMs: number): void {
    this.idleTries++;
    this.idleMs += gameMs;
    if (this.idle.size < MAX_WAYS) this.idle.set(way, action);
  }

  addAside(way: string, to: Stay): void {
    if (this.asides.size < MAX_WAYS) this.asides.set(way, to);
    else this.isFree = true;
  }

  /** Itself, and all that its asides lead to. Undefined if play has gone on from any of those. */
  get reach(): Set<Stay> | undefined {
    const reach = new Set<Stay>([this]);
    for (const stay of reach) {
      if (stay.isFree || reach.size > MAX_REACH) return undefined;
      for (const next of stay.asides.values()) reach.add(next);
    }
    return reach;
  }

  /** All has been tried in it and in what it opens, and every key further in, as under a cursor. It all leads back. */
  get isClosed(): boolean {
    const opened = [this, ...this.asides.values()];
    return (
      [...(this.reach ?? [FREE])].every(({ hasHadKeys }) => hasHadKeys) &&
      opened.every(({ isSwept, reach }) => isSwept && reach?.has(this))
    );
  }
}

const FREE = Object.assign(new Stay(), { isFree: true });

/** The stays of a run, by the signatures of their situations. */
export class Stays {
  readonly #bySignature = new Map<number, Stay>();
  readonly #kept = new Set<Stay>();

  at(signature: number): Stay {
    const stay = this.#bySignature.get(signature) ?? new Stay();
    this.#set(signature, stay);
    return stay;
  }

  free(signature: number): void {
    const stay = this.#bySignature.get(signature);
    if (stay) stay.isFree = true;
    this.#set(signature, FREE);
  }

  /** It will not be forgotten. Returns false if that was so already, or if too many are. */
  keep(stay: Stay): boolean {
    if (this.#kept.has(stay) || this.#kept.size >= MAX_WAYS) return false;
    this.#kept.add(stay);
    return true;
  }

  #set(signature: number, stay: Stay): void {
    if (this.#bySignature.size > MAX_STAYS) {
      const kept = new Set([...this.#kept].flatMap(({ reach }) => [...(reach ?? [])]));
      for (const [old, one] of this.#bySignature) if (!kept.has(one)) this.#bySignature.delete(old);
    }
    this.#bySignature.set(signature, stay);
  }
}
