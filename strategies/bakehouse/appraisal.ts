import type { Frozen } from '../../sim/api/contract.js';
import { canSign, pointsForSuccess, skillBonus } from '../../sim/games/bakehouse/checks.js';
import { JUDGES_OF_STAGE, pointsOf } from '../../sim/games/bakehouse/judging.js';
import { type Rulebook, type Rules, rulebookOf, STAGES } from '../../sim/games/bakehouse/rules.js';
import { type Baker, NOBODY, type Show } from '../../sim/games/bakehouse/show-state.js';
import { listOf, type Skill, STAMINA } from '../../sim/games/bakehouse/skills.js';
import { Odds, type Recipe } from './odds.js';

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
