import * as z from 'zod';
import type { RulesDefinition } from '../../engine/definition.js';
import { LARGEST_TRAY, SMALLEST_TRAY } from './tray.js';

export const TEAM_SIZES = { min: 3, max: 6 } as const;

/** Keeps the longest game of the largest team inside the step limit. */
const MOST_ROUNDS = 500;

const diceCount = z.int().min(0);

const lineUp = z.strictObject({
  tray: z.int().min(SMALLEST_TRAY).max(LARGEST_TRAY),
  black: diceCount,
  white: diceCount,
  yellow: diceCount,
  red: diceCount,
});

/** An opponent: the side of its tray, and how many dice of each colour go in it. */
export type LineUp = z.infer<typeof lineUp>;

/** Why an opponent cannot take the field, if it cannot. */
export function faultInLineUp({ tray, black, white, yellow, red }: LineUp): string | undefined {
  const dice = black + white + yellow + red;
  if (dice > tray * tray) return `${dice} dice are too many for a ${tray}×${tray} tray, which holds ${tray * tray}`;
  return yellow === 0 ? 'a tray needs at least one Yellow die, or the half is over before it starts' : undefined;
}

const opponent = lineUp.superRefine((dice, context) => {
  const message = faultInLineUp(dice);
  if (message !== undefined) context.addIssue({ code: 'custom', message: `cannot play: ${message}` });
});

const schema = z.strictObject({
  buildPoints: z.int().min(5).max(50),
  statCap: z.int().min(1).max(10),
  teamSize: z.int().min(TEAM_SIZES.min).max(TEAM_SIZES.max),
  morale: z.int().min(0).max(20),
  roundsPerHalf: z.int().min(1).max(MOST_ROUNDS),
  minimumTotal: z.int().min(0).max(200),
  firstYellowRolls: z.boolean(),
  smileOnField: z.boolean(),
  opponents: z.record(z.string().min(1), opponent),
});

export type Rules = z.infer<typeof schema>;

export const rules: RulesDefinition<Rules> = {
  defaults: 'rules.yaml',
  schema,
  stated: ['opponents.*.tray'],
  variants: { 'as-written': 'variants/as-written.yaml' },
};
