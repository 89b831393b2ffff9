import type { Attack, Bands, Rules } from './rules.js';

export type Finisher = 'pin' | 'submission';

export interface Cell {
  readonly name: string;
  readonly fumble: boolean;
  readonly hit: boolean;
  readonly hits: number;
  readonly down: boolean;
  readonly pin: boolean;
}

/** `Math.max(0, whole)` without a branch: one that depends on the matchup is mispredicted, and slows a bout by a tenth. */
function positive(whole: number): number {
  return whole & ~(whole >> 31);
}

/** The face that a check needs. A 6 always passes and a 1 always fails. */
function faceNeeded(bonus: number, target: number): number {
  return 2 + positive(4 - positive(6 - target + bonus));
}

function cellsByRoll(column: Rules['attacks'][Attack]): Cell[] {
  return Object.values(column).map(({ name, result, hits, down, pin }) => ({
    name,
    fumble: result === 'fumble',
    hit: result === 'hit',
    hits,
    down,
    pin,
  }));
}

function needsByHits(bands: Bands, lastBand: number): Int32Array {
  const needs = new Int32Array(lastBand + 1);
  for (const { from, need } of bands) needs.fill(need, from);
  return needs;
}

/** The rules' tables and targets, laid out for look-up. Matches and strategies both read them here. */
export class Tables {
  /** From this many hits on, the pin and submission tables change no more. */
  readonly lastBand: number;
  private readonly normal: readonly Cell[];
  private readonly ropes: readonly Cell[];
  private readonly aerial: readonly Cell[];
  private readonly doubleTeam: readonly Cell[];
  private readonly pin: Int32Array;
  private readonly submission: Int32Array;
  private readonly lowestEscape: number;
  private readonly followUpTarget: number;
  private readonly bruteForceTarget: number;

  constructor(rules: Rules) {
    this.lastBand = Math.max(...[...rules.pin, ...rules.submission].map(({ from }) => from));
    this.normal = cellsByRoll(rules.attacks.normal);
    this.ropes = cellsByRoll(rules.attacks.ropes);
    this.aerial = cellsByRoll(rules.attacks.aerial);
    this.doubleTeam = cellsByRoll(rules.attacks.doubleTeam);
    this.pin = needsByHits(rules.pin, this.lastBand);
    this.submission = needsByHits(rules.submission, this.lastBand);
    this.lowestEscape = rules.naturalTwoLoses ? 3 : 2;
    this.followUpTarget = rules.followUp.target;
    this.bruteForceTarget = rules.bruteForce.target;
  }

  /** The cell for a 2d6 roll. */
  cell(attack: Attack, roll: number): Cell {
    if (attack === 'normal') return this.normal[roll - 2];
    if (attack === 'ropes') return this.ropes[roll - 2];
    return (attack === 'aerial' ? this.aerial : this.doubleTeam)[roll - 2];
  }

  /** The table's figure for a wrestler who has taken these hits. */
  need(finisher: Finisher, hits: number): number {
    return (finisher === 'pin' ? this.pin : this.submission)[Math.min(hits, this.lastBand)];
  }

  /** What 2d6 must show to escape. `bonus` is Stamina, or Speed for a tag. */
  escapeRoll(finisher: Finisher, hits: number, bonus: number): number {
    return this.lowestEscape + positive(this.need(finisher, hits) - bonus - this.lowestEscape);
  }

  followUpFace(speedLead: number, streak: number): number {
    return faceNeeded(speedLead - streak, this.followUpTarget);
  }

  /** The streak from which only a 6 follows up the next attack. */
  longestStreak(speedLead: number): number {
    return positive(5 + speedLead - this.followUpTarget);
  }

  bruteForceFace(strengthLead: number): number {
    return faceNeeded(strengthLead, this.bruteForceTarget);
  }
}
