import { type Frozen, type Mind, pickOne, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import type { Aim, Brawler, Royale, RoyaleAction, RoyaleMove } from '../../sim/games/wrestlefest/royale.js';
import type { Rules } from '../../sim/games/wrestlefest/rules.js';
import { type Cell, Tables } from '../../sim/games/wrestlefest/tables.js';
import { chanceToReach, ROLL_CHANCES } from './appraisal.js';

/** What a hit dealt or taken is worth beside an elimination: it only helps a later throw. */
const HIT_WORTH = 0.005;
/** How much more it is worth to remove a wrestler who has yet to act in this pass, and one point of Speed. */
const YET_TO_ACT = 0.5;
const PER_SPEED = 0.1;

interface AttackOdds {
  readonly eliminates: number;
  readonly backfires: number;
  /** Hits dealt less hits taken, on average. */
  readonly netHits: number;
}

/** Goes for the likeliest elimination of the most dangerous rival, allowing for the risk of going out himself. */
class RoyaleTactician implements Strategy<Royale, RoyaleAction> {
  private readonly tables: Tables;
  private readonly odds: Readonly<Record<Exclude<RoyaleMove, 'throwOut'>, AttackOdds>>;

  constructor(private readonly rules: Rules) {
    this.tables = new Tables(rules);
    this.odds = { normal: this.weigh('normal'), ropes: this.weigh('ropes'), aerial: this.weigh('aerial') };
  }

  choose(royale: Frozen<Royale>, options: readonly RoyaleAction[], me: Mind): RoyaleAction {
    const self = royale.brawlers[me.seat];
    let best: RoyaleAction[] = [];
    let bestValue = -Infinity;
    for (const option of options) {
      const value =
        typeof option === 'string' ? this.bestUseOf(royale, self, option) : this.valueOfAim(royale, self, option);
      if (value > bestValue) [best, bestValue] = [[], value];
      if (value === bestValue) best.push(option);
    }
    // Breaking ties by seat would pass for a seat advantage in the rules.
    return best.length === 1 ? best[0] : pickOne(me.dice, best);
  }

  private bestUseOf(royale: Frozen<Royale>, self: Frozen<Brawler>, move: RoyaleMove): number {
    let best = -Infinity;
    for (const rival of royale.standing) {
      if (rival.seat !== self.seat) best = Math.max(best, this.valueOf(royale, self, move, rival));
    }
    return best;
  }

  private valueOfAim(royale: Frozen<Royale>, self: Frozen<Brawler>, { move, target }: Aim): number {
    return this.valueOf(royale, self, move, royale.brawlers[target]);
  }

  private valueOf(
    { standing }: Frozen<Royale>,
    self: Frozen<Brawler>,
    move: RoyaleMove,
    rival: Frozen<Brawler>,
  ): number {
    const actsLater = rival.initiative >= 0 && rival.initiative < self.initiative;
    const threat = 1 + (actsLater ? YET_TO_ACT : 0) + PER_SPEED * rival.speed;
    if (move === 'throwOut')
      return threat * (1 - chanceToReach(this.tables.escapeRoll('pin', rival.hits, rival.stamina)));
    const { eliminates, backfires, netHits } = this.odds[move];
    // Going out costs his whole share of the win; removing one rival of many adds only a little to it.
    return threat * eliminates - backfires * (standing.length - 1) + HIT_WORTH * netHits;
  }

  private weigh(attack: Exclude<RoyaleMove, 'throwOut'>): AttackOdds {
    const mean = (of: (cell: Cell) => number): number =>
      ROLL_CHANCES.reduce(
        (sum, chance, roll) => (roll < 2 ? sum : sum + chance * of(this.tables.cell(attack, roll))),
        0,
      );
    return {
      eliminates: mean(({ hit, down, pin }) => +(hit && (down || pin))),
      backfires: mean(({ fumble, down }) => +(fumble && down && this.rules.royale.fumbleEliminates)),
      netHits: mean(({ fumble, hit, hits, down, pin }) => (fumble ? -hits : hit && !down && !pin ? hits : 0)),
    };
  }
}

export const royaleTactician: StrategyDefinition<Rules, Royale, RoyaleAction> = {
  description: 'Goes for the likeliest elimination of the most dangerous rival.',
  create: ({ rules }) => new RoyaleTactician(rules),
};
