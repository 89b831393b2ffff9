// The schema of the rules: opponents' trays, the season, and Game Day.
import * as z from 'zod';
import type { Builds, Member, RulesDefinition } from '../../api/index.js';
import { COLOUR_NAMES } from './colours.js';
import { LARGEST_TRAY, SMALLEST_TRAY } from './tray.js';

const diceCount = z.int().min(0);

const lineUp = z.strictObject({
  tray: z.int().min(SMALLEST_TRAY).max(LARGEST_TRAY),
  black: diceCount,
  white: diceCount,
  yellow: diceCount,
  red: diceCount,
});

/** An opponent: the side of its tray, and how many dice of each colour go in it. */
type LineUp = z.infer<typeof lineUp>;

/** Why an opponent cannot take the field, if it cannot. */
function faultInLineUp({ tray, black, white, yellow, red }: LineUp): string | undefined {
  const dice = black + white + yellow + red;
  if (dice > tray * tray) return `${dice} dice are too many for a ${tray}×${tray} tray, which holds ${tray * tray}`;
  return yellow === 0 ? 'a tray needs at least one Yellow die, or the half is over before it starts' : undefined;
}

const opponent = lineUp.superRefine((dice, context) => {
  const message = faultInLineUp(dice);
  if (message !== undefined) context.addIssue({ code: 'custom', message: `cannot play: ${message}` });
});

/** Opponents by name. */
const lineUps = z.record(z.string().min(1), opponent);

export interface Opponent extends Member, Readonly<LineUp> {}

export const opponents: Builds<Rules> = {
  noun: 'opponent',
  space: {
    stats: [
      { key: 'tray', short: 'Tray', min: SMALLEST_TRAY, max: LARGEST_TRAY },
      ...COLOUR_NAMES.map((short) => ({ key: short.toLowerCase(), short, min: 0, max: LARGEST_TRAY ** 2 })),
    ],
    fault: (stats) => faultInLineUp(stats as LineUp),
  },
  roster: (rules) => Object.entries(rules.opponents).map(([name, lineUp]) => ({ name, ...lineUp })),
};

export const STAT_KEYS = ['arm', 'leg', 'brain', 'body', 'smile'] as const;
export const INDULGENCES = ['showoff', 'stubborn', 'gambler', 'alcohol', 'attentionStarved', 'diva', 'naive'] as const;
export const GOALS = ['fame', 'money'] as const;
const TEST_KINDS = ['travel', 'scout', 'fans', 'lodging', 'helping'] as const;

export type StatKey = (typeof STAT_KEYS)[number];
export type Indulgence = (typeof INDULGENCES)[number];
export type Goal = (typeof GOALS)[number];
export type TestKind = (typeof TEST_KINDS)[number];

const MOST_STOPS = 50;

const amount = z.int().min(0).max(1000);
const dice = z.int().min(0).max(10);
const test = z.strictObject({ stat: z.enum(STAT_KEYS), difficulty: z.int().min(0).max(100) });
const takings = z.strictObject({ fame: amount, money: amount });

const seasonRules = z.strictObject({
  stops: z.int().min(1).max(MOST_STOPS),
  winsToQualify: z.int().min(0),
  route: z.array(z.string()).min(1),
  final: z.string(),
  opponents: lineUps,
  startingMoney: amount,
  travel: z.strictObject({ bennies: dice, events: z.array(test.extend({ name: z.string().min(1) })).min(1) }),
  town: z.strictObject({
    scout: test.extend({ bonusDice: dice, mostBonusDice: dice }),
    practise: z.strictObject({ growth: amount }),
    fans: test.extend({ fame: amount, morale: dice, mostMorale: dice }),
    lodging: test.extend({ badSleep: dice }),
    work: z.strictObject({ money: amount }),
    recover: z.strictObject({ helpingDice: dice }),
  }),
  indulgences: z.strictObject({ die: z.int().min(3).max(1000), costs: z.record(z.enum(INDULGENCES), takings) }),
  crew: z.strictObject({
    cost: amount,
    topLevel: dice,
    members: z.record(
      z.string().min(1),
      z.strictObject({ helps: z.enum(TEST_KINDS), indulgences: z.partialRecord(z.enum(INDULGENCES), amount) }),
    ),
  }),
  prizes: z.strictObject({ win: takings.extend({ growth: amount }), title: takings }),
  growthCost: z.int().min(1).max(1000),
  recovery: z.strictObject({ scenes: dice, helping: test }),
  talents: z.strictObject({ talentScout: amount, eyeForTheOpposition: dice, goodWithFans: dice }),
  goals: takings,
});

export type SeasonRules = z.infer<typeof seasonRules>;
export type Test = z.infer<typeof test>;
export type Takings = z.infer<typeof takings>;

/** The road must lead past opponents that exist, to a final that can be reached. */
function checkRoute(
  { opponents, season }: { opponents: Record<string, LineUp>; season: SeasonRules },
  context: z.RefinementCtx,
): void {
  const refuse = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: 'custom', path: ['season', ...path], message });
  const known = Object.keys({ ...opponents, ...season.opponents });
  const checkName = (path: (string | number)[], name: string): void => {
    if (!known.includes(name)) refuse(path, `names "${name}", but the opponents are ${known.join(', ')}`);
  };
  for (const [place, name] of season.route.entries()) checkName(['route', place], name);
  checkName(['final'], season.final);
  for (const name of Object.keys(season.opponents)) {
    if (Object.hasOwn(opponents, name)) refuse(['opponents', name], `has the same name as opponents.${name}`);
  }
  if (season.winsToQualify > season.stops) {
    refuse(['winsToQualify'], `is ${season.winsToQualify}, which is more than season.stops (${season.stops})`);
  }
}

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
