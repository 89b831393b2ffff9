import { type BuildSpace, type Builds, type Frozen, type Member, range } from '../../api/index.js';
import { GOALS, INDULGENCES, type Rules } from './rules.js';

export const STAT_NAMES = ['Arm', 'Leg', 'Brain', 'Body', 'Smile'] as const;
export const [ARM, LEG, BRAIN, BODY, SMILE] = range(STAT_NAMES.length);

/** Some stats, a bit for each. */
export type StatSet = number;

export const only = (stat: number): StatSet => 1 << stat;
export const OFFENCE: StatSet = only(ARM) | only(LEG) | only(BRAIN);
export const DEFENCE: StatSet = only(LEG) | only(BRAIN) | only(BODY);
export const PLAY_STATS: StatSet = OFFENCE | DEFENCE;

export const testStats = ({ smileOnField }: Rules): StatSet => (smileOnField ? PLAY_STATS | only(SMILE) : PLAY_STATS);

const STATS_IN = range(2 ** STAT_NAMES.length).map((set) =>
  range(STAT_NAMES.length).filter((stat) => set & only(stat)),
);

const TALENTS = ['none', 'quickHealer', 'rally', 'talentScout', 'eyeForTheOpposition', 'goodWithFans'] as const;

/** A player as he is built, or as the road has left him. */
export interface PlayerSheet extends Member {
  readonly arm: number;
  readonly leg: number;
  readonly brain: number;
  readonly body: number;
  readonly smile: number;
  readonly talent: (typeof TALENTS)[number];
  readonly conditions?: number;
}

/** A player on the field. */
export interface Player extends Member {
  /** As printed, in the order of `STAT_NAMES`. */
  readonly stats: readonly number[];
  /** By a set of stats: the highest of them, or 0. */
  readonly highest: readonly number[];
  readonly rallies: boolean;
  /** Whether Quick Healer will stop his next injury. */
  healsQuickly: boolean;
  injured: StatSet;
  conditions: number;
  /** The dice that bad sleep costs him, until the first round is over. */
  drowsiness: number;
  /** Yellow dice in his hand. */
  held: number;
}

export function takeField(sheet: PlayerSheet, drowsiness: number): Player {
  const { name, arm, leg, brain, body, smile, talent, conditions = 0 } = sheet;
  const stats = [arm, leg, brain, body, smile];
  return {
    name,
    stats,
    highest: highestOfEachSet(stats),
    rallies: talent === 'rally',
    healsQuickly: talent === 'quickHealer',
    injured: 0,
    conditions,
    drowsiness,
    held: 0,
  };
}

/** Each set is its last stat and a smaller set. */
function highestOfEachSet(stats: readonly number[]): number[] {
  const highest = [0];
  for (let stat = 0; stat < stats.length; stat++) {
    for (let rest = 0; rest < only(stat); rest++) highest.push(Math.max(highest[rest], stats[stat]));
  }
  return highest;
}

export function uninjured(player: Frozen<Player>, among: StatSet): readonly number[] {
  return STATS_IN[among & ~player.injured];
}

/** The dice that a player rolls for a stat of this rating. */
export function diceFor(player: Frozen<Player>, rating: number): number {
  return Math.max(1, rating - player.conditions - player.drowsiness);
}

export const RANKED = ['indulgence1', 'indulgence2', 'indulgence3'] as const;

/** A goal and indulgences come into play only `onTheRoad`. */
export function playerSpace({ buildPoints, statCap }: Rules, onTheRoad = false): BuildSpace {
  const dormant = !onTheRoad;
  return {
    stats: STAT_NAMES.map((short) => ({ key: short.toLowerCase(), short, min: 1, max: statCap })),
    budget: { points: buildPoints, spendAll: false, key: 'buildPoints' },
    traits: [
      { key: 'talent', values: TALENTS, default: 'none' },
      { key: 'goal', values: GOALS, default: 'fame', dormant },
      ...RANKED.map((key, place) => ({ key, values: INDULGENCES, default: INDULGENCES[place], dormant })),
    ],
    distinct: RANKED,
  };
}

export const players: Builds<Rules> = {
  noun: 'player',
  space: playerSpace,
  roster: 'roster.yaml',
  names: 'names.yaml',
};
