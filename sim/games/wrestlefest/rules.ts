// The schema of the rules, and the wrestlers that they allow.
import * as z from 'zod';
import type { Builds, Member, RulesDefinition, Seat } from '../../api/index.js';

/** Far above real use, and low enough that tables indexed by hits stay small. */
const MAX_HITS = 100_000;

const hits = z.int().min(0).max(MAX_HITS);
const modifier = z.int().min(-1000).max(1000);

const cell = z.strictObject({
  name: z.string().min(1),
  result: z.enum(['fumble', 'miss', 'hit']),
  hits,
  down: z.boolean(),
  pin: z.boolean(),
});

const column = z.record(z.enum(['2', '3', '4', '5', '6', '7', '8', '9', '10', '11', '12']), cell);

const bands = z
  .array(z.strictObject({ from: hits, need: modifier }))
  .min(1)
  .superRefine((rows, context) => {
    rows.forEach(({ from }, row) => {
      const refuse = (message: string): void => context.addIssue({ code: 'custom', path: [row, 'from'], message });
      if (row === 0 && from !== 0) refuse('must be 0, so that the table covers an unhurt wrestler');
      if (row > 0 && from <= rows[row - 1].from) refuse(`must be more than ${rows[row - 1].from}, the row before`);
    });
  });

const schema = z.strictObject({
  buildPoints: z.int().min(0).max(100),
  timeLimit: hits,
  naturalTwoLoses: z.boolean(),
  immediatePin: z.boolean(),
  followUp: z.strictObject({ target: modifier }),
  bruteForce: z.strictObject({ target: modifier, hits }),
  attacks: z.strictObject({ normal: column, ropes: column, aerial: column, doubleTeam: column }),
  pin: bands,
  submission: bands,
  cage: z.strictObject({ hits, ropesBonus: modifier, fumbleHits: hits }),
  tag: z.strictObject({
    healing: hits,
    disqualifyOn: z.int().min(0).max(6),
    strengthBonus: modifier,
    maxTurns: z.int().min(1),
  }),
  royale: z.strictObject({ fumbleEliminates: z.boolean() }),
  season: z.strictObject({ rounds: z.int().min(1).max(1000) }),
});

export type Rules = z.infer<typeof schema>;
export type Attack = keyof Rules['attacks'];
export type Bands = Rules['pin'];

export const rules: RulesDefinition<Rules> = {
  defaults: 'rules.yaml',
  schema,
  stated: [
    'buildPoints',
    'timeLimit',
    'followUp',
    'bruteForce',
    'attacks.*.*.result',
    'attacks.normal.7',
    'attacks.normal.9',
    'attacks.ropes.6',
    'attacks.aerial.6',
    'pin.0.need',
    'cage',
    'tag.healing',
    'tag.disqualifyOn',
    'tag.strengthBonus',
  ],
  variants: { 'worked-example': 'variants/worked-example.yaml', balanced: 'variants/balanced.yaml' },
  rowHeadings: { pin: 'hits taken', submission: 'hits taken' },
};

export interface Wrestler extends Member {
  readonly speed: number;
  readonly strength: number;
  readonly stamina: number;
}

/** A wrestler in a match. */
export interface Fighter extends Wrestler {
  readonly seat: Seat;
  hits: number;
}

export const wrestlers: Builds<Rules> = {
  noun: 'wrestler',
  space: ({ buildPoints }) => ({
    stats: [
      { key: 'speed', short: 'Spd', min: 0, max: buildPoints },
      { key: 'strength', short: 'Str', min: 0, max: buildPoints },
      { key: 'stamina', short: 'Sta', min: 0, max: buildPoints },
    ],
    budget: { points: buildPoints, spendAll: true, key: 'buildPoints' },
  }),
  roster: 'roster.yaml',
  names: 'names.yaml',
};
