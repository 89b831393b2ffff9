import * as z from 'zod';
import { type LineUp, lineUps } from '../line-up.js';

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

export const seasonRules = z.strictObject({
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
export function checkRoute(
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
