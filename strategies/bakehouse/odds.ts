import { sumChances } from '../../sim/api/dice.js';
import { BLUNDER, bandOf, pointsFor, pointsForSuccess } from '../../sim/games/bakehouse/checks.js';
import type { Rulebook } from '../../sim/games/bakehouse/rules.js';

/** Bonuses and edges beyond this are weighed as if they were this. */
const REACH = 255;

/** The exact odds of one bake at one complexity. */
export interface Recipe {
  readonly complexity: number;
  /** The mean of its stage points, and of their square. */
  readonly mean: number;
  readonly meanSquare: number;
  /** The chance that the mix is thrown away. */
  readonly ruin: number;
}

export interface BakingOdds {
  /** By complexity. */
  readonly recipes: readonly Recipe[];
  /** The one with the best mean, when there is no mix to lose. */
  readonly best: Recipe;
}

/** The exact odds of one exchange, one against one, for the fighter with a given edge. */
export interface ExchangeOdds {
  readonly win: number;
  readonly lose: number;
  /** Means: the damage that he deals and takes, and his stage points if he goes for drama. */
  readonly dealt: number;
  readonly taken: number;
  readonly drama: number;
  /** The chance that his opponent wins more of a full fight's exchanges. */
  readonly repelled: number;
}

function placeOf(value: number): number {
  if (value < -REACH) return 0;
  return value > REACH ? 2 * REACH : value + REACH;
}

/** Works odds out when they are first wanted, and keeps them. */
export class Odds {
  private readonly baking = new Array<BakingOdds | undefined>(2 * REACH + 1).fill(undefined);
  private readonly exchanges = new Array<ExchangeOdds | undefined>(2 * REACH + 1).fill(undefined);

  constructor(private readonly rules: Rulebook) {}

  /** `bonus` is all that is added to the die. */
  ofBaking(bonus: number): BakingOdds {
    const place = placeOf(bonus);
    return this.baking[place] ?? this.learnBaking(place);
  }

  /** `edge` is how much more he adds to his die than his opponent does. */
  ofExchange(edge: number): ExchangeOdds {
    const place = placeOf(edge);
    return this.exchanges[place] ?? this.learnExchange(place);
  }

  private learnBaking(place: number): BakingOdds {
    this.baking[place] = bakingOdds(this.rules, place - REACH);
    return this.baking[place];
  }

  private learnExchange(place: number): ExchangeOdds {
    this.exchanges[place] = exchangeOdds(this.rules, place - REACH);
    return this.exchanges[place];
  }
}

/** The mean of `value` over one die and the total of `count` dice against it. */
function meanOver(sides: number, count: number, value: (face: number, against: number) => number): number {
  let mean = 0;
  sumChances(count, sides).forEach((chance, against) => {
    for (let face = 1; face <= sides; face++) mean += (chance / sides) * value(face, against);
  });
  return mean;
}

function bakingOdds(rules: Rulebook, bonus: number): BakingOdds {
  const recipes = rules.complexities.map((complexity) => {
    const band = (face: number, against: number): number =>
      complexity > 0 ? bandOf(rules, face + bonus - against) : 0;
    const points = (face: number, against: number): number =>
      (complexity === 0 || face + bonus > against ? pointsForSuccess(rules, face + bonus, complexity) : 0) +
      pointsFor(rules, band(face, against));
    return {
      complexity,
      mean: meanOver(rules.dieSides, complexity, points),
      meanSquare: meanOver(rules.dieSides, complexity, (face, against) => points(face, against) ** 2),
      ruin: meanOver(rules.dieSides, complexity, (face, against) => +(band(face, against) <= BLUNDER)),
    };
  });
  return { recipes, best: recipes.reduce((best, recipe) => (recipe.mean > best.mean ? recipe : best)) };
}

function exchangeOdds(rules: Rulebook, edge: number): ExchangeOdds {
  const mean = (value: (margin: number) => number): number =>
    meanOver(rules.dieSides, 1, (face, against) => value(face + edge - against));
  const win = mean((margin) => +(margin > 0));
  const lose = mean((margin) => +(margin < 0));
  return {
    win,
    lose,
    dealt: mean((margin) => Math.max(0, margin)),
    taken: mean((margin) => Math.max(0, -margin)),
    drama: mean((margin) => pointsFor(rules, bandOf(rules, margin))),
    repelled: chanceBehind(win, lose, rules.exchangesPerRound),
  };
}

function chanceBehind(win: number, lose: number, exchanges: number): number {
  // Indexed by his lead plus the exchanges so far.
  let chances = [1];
  for (let exchange = 0; exchange < exchanges; exchange++) {
    const before = chances;
    chances = Array.from(
      { length: before.length + 2 },
      (_, lead) =>
        (before[lead] ?? 0) * lose + (before[lead - 1] ?? 0) * (1 - win - lose) + (before[lead - 2] ?? 0) * win,
    );
  }
  return chances.slice(0, exchanges).reduce((sum, chance) => sum + chance, 0);
}
