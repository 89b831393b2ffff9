import { chanceAtLeast } from '../../sim/engine/odds.js';
import { type BoutKind, FORMATS } from '../../sim/games/wrestlefest/bout-state.js';
import type { Rules } from '../../sim/games/wrestlefest/rules.js';
import type { Finisher, Tables } from '../../sim/games/wrestlefest/tables.js';

/** How many tries at a pin or hold a wrestler faces for each hit that he takes. Fitted to the default tables. */
const TRIES_PER_HIT = 0.15;
/** How sharply a lead in remaining life becomes a lead in odds. Fitted likewise. */
const SHARPNESS = 2;

/** How near defeat a wrestler of one Stamina is, at each number of hits. */
export class Outlook {
  private readonly pinFalls: number[] = [];
  private readonly falls: number[] = [];
  private readonly finishers: Finisher[] = [];
  private readonly standings: number[] = [];

  /** `last` is the number of hits from which nothing changes. */
  constructor(
    rules: Rules,
    tables: Tables,
    kind: BoutKind,
    stamina: number,
    private readonly last: number,
  ) {
    const { finishers } = FORMATS[kind];
    const failChances = Array.from({ length: 14 }, (_, roll) => 1 - chanceAtLeast(2, 6, roll));
    const failChance = (finisher: Finisher, hits: number): number =>
      finishers.includes(finisher) ? failChances[Math.min(13, tables.escapeRoll(finisher, hits, stamina))] : 0;

    for (let hits = 0; hits <= last; hits++) {
      const [pin, hold] = [failChance('pin', hits), failChance('submission', hits)];
      this.pinFalls.push(pin);
      this.falls.push(Math.max(pin, hold));
      this.finishers.push(hold > pin || !finishers.includes('pin') ? 'submission' : 'pin');
    }

    // Life is how many more hits he can expect to take before he is beaten.
    let life = kind === 'cage' ? 0 : 1 / Math.max(TRIES_PER_HIT * this.falls[last], 1 / (rules.timeLimit + 1));
    for (let hits = last; hits >= 0; hits--) {
      this.standings.push(life ** SHARPNESS);
      life = 1 + life * (1 - TRIES_PER_HIT * this.falls[Math.max(0, hits - 1)]);
    }
    this.standings.reverse();
  }

  /** The chance that a pin beats him. */
  pinFall(hits: number): number {
    return this.pinFalls[Math.min(hits, this.last)];
  }

  /** The chance that the better finisher beats him. */
  fall(hits: number): number {
    return this.falls[Math.min(hits, this.last)];
  }

  bestFinisher(hits: number): Finisher {
    return this.finishers[Math.min(hits, this.last)];
  }

  /** Two wrestlers' odds are about the ratio of their standings. It is 0 once he is beaten in a cage. */
  standing(hits: number): number {
    return this.standings[Math.min(hits, this.last)];
  }
}
