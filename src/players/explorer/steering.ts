import type { Turn } from "../../domain/turn.ts";
import { pushOf } from "./headings.ts";
import type { Move } from "./move.ts";
import { Pauses } from "./pauses.ts";
import { Pilot } from "./pilot.ts";

/** By quarter turns from the last heading. A walk that often turns back stays where it is. */
const TURNS = [1, 1, 0.12, 1];
/** The share of a walk that steers: by the pilot's mood, or with no avatar, by whether the game names the keys. */
const SHARE = { hurried: 0.95, calm: 0.75, resting: 0.4, named: 0.8, guessed: 0.25 };

/** Where the state does not show what direction keys do, or loses it in all else that changes, they are just used. */
export class Steering {
  /** The latest move took the avatar where it had never been. */
  brokeGround = false;
  readonly pauses = new Pauses();
  readonly #pilot: Pilot;
  #heading: number | undefined;
  #movesAlone = false;

  constructor(private readonly random: () => number) {
    this.#pilot = new Pilot(random);
  }

  get isPiloted(): boolean {
    return this.#pilot.hasAvatar;
  }

  /** `move` led to the turn. With none, the game was taken there. */
  see({ survey }: Turn, move: Move | undefined): void {
    const pilot = this.#pilot;
    const { mood, somethingMoved, ground } = pilot;
    pilot.see(survey?.sprites, move?.action);
    this.brokeGround = pilot.ground > ground;
    this.#movesAlone ||=
      mood === "hurried" || (pilot.somethingMoved === true && move !== undefined && "wait" in move.action);
    this.pauses.see(survey, move, {
      wasMoving: this.#movesAlone && somethingMoved === true,
      isMoving: pilot.somethingMoved,
    });
  }

  /** Undefined when it is time for another kind of move. */
  next(moves: readonly Move[], isSafe: (move: Move) => boolean): Move | undefined {
    const piloted = this.#pilot.next();
    if (!piloted || !isSafe(piloted)) return this.#wander(moves, isSafe);
    return this.random() < SHARE[this.#pilot.mood] ? piloted : undefined;
  }

  #wander(moves: readonly Move[], isSafe: (move: Move) => boolean): Move | undefined {
    const ways = moves.flatMap((move) => {
      const push = pushOf(move.action);
      return push && isSafe(move) ? { move, heading: push.heading } : [];
    });
    const named = ways.filter(({ move }) => move.isNamed);
    if (this.random() >= SHARE[named.length >= 2 ? "named" : "guessed"]) return undefined;
    let [total, drawn]: [number, (typeof ways)[number] | undefined] = [0, undefined];
    for (const way of named.length >= 2 ? named : ways) {
      const weight = TURNS[(way.heading - (this.#heading ?? way.heading) + 4) % 4] as number;
      total += weight;
      if (this.random() * total <= weight) drawn = way;
    }
    this.#heading = drawn?.heading;
    return drawn?.move;
  }
}
