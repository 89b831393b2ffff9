// The exact odds of bakes and exchanges, and from them what things are worth to a baker.
import { type Frozen, sumChances } from '../../sim/api/index.js';
import { BLUNDER, bandOf, canSign, pointsFor, pointsForSuccess, skillBonus } from '../../sim/games/bakehouse/checks.js';
import { JUDGES_OF_STAGE, pointsOf } from '../../sim/games/bakehouse/judging.js';
import { type Rulebook, type Rules, rulebookOf, STAGES } from '../../sim/games/bakehouse/rules.js';
import { type Baker, NOBODY, type Show } from '../../sim/games/bakehouse/show-state.js';
import { listOf, type Skill, STAMINA } from '../../sim/games/bakehouse/skills.js';

/** Bonuses and edges beyond this are weighed as if they were this. */
const REACH = 255;

/** The exact odds of one bake at one complexity. */
interface Recipe {
  readonly complexity: number;
  /** The mean of its stage points, and of their square. */
  readonly mean: number;
  readonly meanSquare: number;
  /** The chance that the mix is thrown away. */
  readonly ruin: number;
}

interface BakingOdds {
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

export type View = Frozen<Show>;
export type Person = Frozen<Baker>;

/** What a point off every check costs in a round, in stage points. */
const PENALTY_COST = 2.5;
/** How far to follow the score: all the way overreacts, as the lead says nothing of who bakes better. */
const NERVE = 0.5;

/** What things are worth to a baker. Worth is in judges' points, and so counts the mixing twice. */
export class Appraisal {
  readonly rules: Rulebook;
  readonly odds: Odds;
  readonly meanFace: number;
  /** What an interrupted round costs. */
  readonly interruption: number;
  /** The stage points of a middling baker's round. */
  readonly usualBake: number;
  private readonly eliminates: boolean;

  constructor(rules: Rules, mode: string) {
    this.eliminates = mode === 'freeforall';
    this.rules = rulebookOf(rules);
    this.odds = new Odds(this.rules);
    this.meanFace = (rules.dieSides + 1) / 2;
    this.interruption = 2 * rules.interruption;
    this.usualBake = Math.max(
      1,
      Math.round(this.odds.ofBaking(Math.round((rules.skillTotal / 6 + rules.skillCap) / 2)).best.mean),
    );
  }

  /** Rounds of this bake after the one being played. */
  roundsLeft({ stage, round }: View): number {
    return (STAGES.length - stage) * this.rules.roundsPerStage - round - 1;
  }

  bakingBonus(show: View, baker: Person, skill: Skill, signature: boolean): number {
    return skillBonus(this.rules, baker, skill, signature) + baker.baking[show.stage];
  }

  /** His highest of these skills, counting a signature move. */
  bestSkill(baker: Person, among: readonly Skill[]): Skill {
    const { skills, signature } = baker;
    const signed = this.wouldSign(baker, signature)
      ? skills[signature] * this.rules.signatureMultiplier
      : skills[signature];
    let best = NOBODY;
    let most = 0;
    for (let place = 0; place < among.length; place++) {
      const skill = among[place];
      const level = skill === signature ? signed : skills[skill];
      if (place === 0 || level > most) {
        best = skill;
        most = level;
      }
    }
    return best;
  }

  wouldSign(baker: Person, skill: Skill): boolean {
    return canSign(this.rules, baker, skill) && baker.skills[skill] > 0 && this.rules.signatureMultiplier > 1;
  }

  /** The best that he could bake this round. */
  nextBake(show: View, baker: Person): Recipe {
    const skill = this.bestSkill(baker, listOf(baker.unusedSkills));
    return this.odds.ofBaking(this.bakingBonus(show, baker, skill, this.wouldSign(baker, skill))).best;
  }

  /** What it is worth to deal him this much an exchange: a share of the free round that a knock-out gives. */
  damageWorth(show: View, victim: Person, damage: number): number {
    const { injury, exchangesPerRound } = this.rules;
    // Stamina above the blow keeps him up until injuries have worn it down.
    const spare = victim.skills[STAMINA] + this.meanFace - damage;
    const total = spare > 0 ? victim.hp + (spare * damage) / (injury || 1) : victim.hp;
    const needed = Math.max(total, damage);
    if (needed >= damage * this.roundsLeft(show) * exchangesPerRound) return 0;
    return ((this.usualBake + this.interruption) * damage) / needed;
  }

  /** The stage points of a trick at the highest complexity. */
  trickBake({ quirk }: Person): number {
    const { maxComplexity } = this.rules;
    return pointsForSuccess(this.rules, maxComplexity * this.meanFace + quirk.trick.margin, maxComplexity);
  }

  /** What a trick now would cost in later checks, this bake's and (if he stays on) the next's. */
  trickCost(show: View, { quirk }: Person): number {
    const later = show.waiting.length > 0 ? STAGES.length * this.rules.roundsPerStage : 0;
    return quirk.trick.penalty * PENALTY_COST * (this.roundsLeft(show) + later);
  }

  /**
   * What a unit of variance costs his side: a leader should play safe, and a side that trails should gamble.
   * It is the slope of lead / spread, the spread being what the rest of the bake could still change.
   */
  caution(show: View, seat: number): number {
    // Before the last stage, the lead says too little.
    if (show.stage < STAGES.length - 1) return 0;
    const lead = this.lead(show, seat);
    const swing = (this.roundsLeft(show) + 1) * show.teams[seat].members.length * this.usualBake;
    return (NERVE * Math.max(-swing, Math.min(swing, lead))) / (swing * this.usualBake);
  }

  /** Over the best placed rival, with a usual bake for everyone who has yet to take his turn this round. */
  private lead(show: View, seat: number): number {
    const rival = this.leadingRival(show, seat, NOBODY);
    if (rival === NOBODY) return 0;
    const turns = turnsDue(show, seat) - turnsDue(show, rival);
    return this.gap(show, seat, rival) + turns * this.usualBake * JUDGES_OF_STAGE[show.stage];
  }

  gap({ teams }: View, seat: number, rival: number): number {
    return pointsOf(this.rules, teams[seat]) - pointsOf(this.rules, teams[rival]);
  }

  /** The other side with most points, leaving out `except`, or `NOBODY`. */
  leadingRival({ onStage }: View, seat: number, except: number): number {
    if (onStage.length === 2) return onStage[0].seat + onStage[1].seat - seat;
    let rival = NOBODY;
    let most = 0;
    // Ties go to the next side round the table, so that no seat is picked on.
    for (let step = 1; step < onStage.length; step++) {
      const team = onStage[seat + step < onStage.length ? seat + step : seat + step - onStage.length];
      if (team.seat === except || (this.eliminates && !team.members[0].conscious)) continue;
      const points = pointsOf(this.rules, team);
      if (rival === NOBODY || points > most) {
        rival = team.seat;
        most = points;
      }
    }
    return rival;
  }
}

function turnsDue({ teams }: View, seat: number): number {
  const { members } = teams[seat];
  let due = 0;
  for (let position = 0; position < members.length; position++) if (members[position].due) due++;
  return due;
}
