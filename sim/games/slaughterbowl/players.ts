import type { Frozen, Member } from '../../engine/contract.js';
import type { Builds } from '../../engine/definition.js';
import { range } from '../../engine/draw.js';
import type { Rules } from './rules.js';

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
const INDULGENCES = ['showoff', 'stubborn', 'gambler', 'alcohol', 'attentionStarved', 'diva', 'naive'];

/** A player as he is built. Game Day has no use for his goal or his indulgences. */
export interface PlayerSheet extends Member {
  readonly arm: number;
  readonly leg: number;
  readonly brain: number;
  readonly body: number;
  readonly smile: number;
  readonly talent: (typeof TALENTS)[number];
}

/** A player on the field. */
export interface Player extends Member {
  /** As printed, in the order of `STAT_NAMES`. */
  readonly stats: readonly number[];
  readonly rallies: boolean;
  /** Whether Quick Healer will stop his next injury. */
  healsQuickly: boolean;
  injured: StatSet;
  conditions: number;
  /** Yellow dice in his hand. */
  held: number;
}

export function takeField({ name, arm, leg, brain, body, smile, talent }: PlayerSheet): Player {
  return {
    name,
    stats: [arm, leg, brain, body, smile],
    rallies: talent === 'rally',
    healsQuickly: talent === 'quickHealer',
    injured: 0,
    conditions: 0,
    held: 0,
  };
}

export function uninjured(player: Frozen<Player>, among: StatSet): readonly number[] {
  return STATS_IN[among & ~player.injured];
}

/** The dice that a player rolls for a stat of this rating. */
export function diceFor(player: Frozen<Player>, rating: number): number {
  return Math.max(1, rating - player.conditions);
}

export const players: Builds<Rules> = {
  noun: 'player',
  space: ({ buildPoints, statCap }) => ({
    stats: STAT_NAMES.map((short) => ({ key: short.toLowerCase(), short, min: 1, max: statCap })),
    budget: { points: buildPoints, spendAll: false, key: 'buildPoints' },
    traits: [
      { key: 'talent', values: TALENTS, default: 'none' },
      { key: 'goal', values: ['fame', 'money'], default: 'fame' },
      ...[1, 2, 3].map((rank) => ({ key: `indulgence${rank}`, values: INDULGENCES, default: INDULGENCES[rank - 1] })),
    ],
  }),
  roster: 'roster.yaml',
  names: 'names.yaml',
};
