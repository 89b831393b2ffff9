import * as z from 'zod';
import type { RulesDefinition } from '../../api/definition.js';
import { lineUps } from './line-up.js';
import { checkRoute, seasonRules } from './season/rules.js';

export const TEAM_SIZES = { min: 3, max: 6 } as const;

/** Keeps the longest game of the largest team inside the step limit. */
const MOST_ROUNDS = 500;

const schema = z
  .strictObject({
    buildPoints: z.int().min(5).max(50),
    statCap: z.int().min(1).max(10),
    teamSize: z.int().min(TEAM_SIZES.min).max(TEAM_SIZES.max),
    morale: z.int().min(0).max(20),
    roundsPerHalf: z.int().min(1).max(MOST_ROUNDS),
    minimumTotal: z.int().min(0).max(200),
    firstYellowRolls: z.boolean(),
    smileOnField: z.boolean(),
    opponents: lineUps,
    season: seasonRules,
  })
  .superRefine(checkRoute);

export type Rules = z.infer<typeof schema>;

export const rules: RulesDefinition<Rules> = {
  defaults: 'rules.yaml',
  schema,
  stated: ['opponents.*.tray'],
  variants: { 'as-written': 'variants/as-written.yaml' },
};

/** The dice that the first Yellow die adds to a try. */
export const firstYellowDice = ({ firstYellowRolls }: Rules): number => (firstYellowRolls ? 1 : 0);
