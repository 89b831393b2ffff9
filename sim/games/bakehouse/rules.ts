// The schema of the rules, the builds that they allow, and their tables for look-up.
import * as z from 'zod';
import { type Builds, type Member, type RulesDefinition, range } from '../../api/index.js';
import { highest, listOf, SKILLS, type Skill, type SkillName, type SmallSet, setOf } from './skills.js';

export const STAGES = ['mixing', 'cooking', 'presentation'] as const;
export const SHOW_MODES = ['duel', 'trios', 'pairs', 'gauntlet', 'freeforall'] as const;
export type ShowMode = (typeof SHOW_MODES)[number];

const amount = z.int().min(0).max(1000);
const modifier = z.int().min(-1000).max(1000);
const level = z.int().min(-100).max(100);
const skillList = z
  .array(z.enum(SKILLS))
  .min(1)
  .refine((names) => new Set(names).size === names.length, 'lists a skill twice');

const modifiersTo = (names: readonly string[]): z.ZodType<Record<string, number | undefined>> =>
  z.strictObject(Object.fromEntries(names.map((name) => [name, level.optional()])));

const quirk = z.strictObject({
  skills: modifiersTo(SKILLS).optional(),
  baking: modifiersTo(STAGES).optional(),
  fighting: modifiersTo(STAGES).optional(),
  trick: z.strictObject({ uses: amount, margin: amount.min(1), penalty: amount }).optional(),
});

const keys = z.strictObject({
  skillTotal: modifier,
  skillFloor: level,
  skillCap: level,
  hp: amount.min(1),
  bakingPoints: amount,
  dieSides: z.int().min(2).max(20),
  skillsFor: z.strictObject({ fighting: skillList, mixing: skillList, cooking: skillList, presentation: skillList }),
  quirks: z.record(z.string(), quirk),
  signatureCost: amount,
  signatureMultiplier: z.int().min(1).max(10),
  roundsPerStage: z.int().min(1).max(SKILLS.length),
  successPoints: amount,
  maxComplexity: z.int().min(0).max(20),
  complexityBonus: amount,
  dramaMargins: z.array(amount.min(1)).length(4),
  dramaPoints: z.array(amount).length(4),
  judgeStart: modifier,
  interruption: amount,
  exchangesPerRound: z.int().min(1).max(100),
  injury: amount,
  mishapDamage: amount,
  wakeAfterRounds: amount,
  wakeHp: amount,
  reviveCost: amount,
  audienceStart: modifier,
  audienceStep: amount,
  audienceBands: z.strictObject({
    riotBelow: modifier,
    leavingBelow: modifier,
    restlessBelow: modifier,
    contentFrom: modifier,
    happyAbove: modifier,
    bonusAbove: modifier,
  }),
  winnerBakes: z.boolean(),
  exchangesBreakTies: z.boolean(),
  bakingExcites: z.boolean(),
  audienceByMargin: z.boolean(),
  tour: z.strictObject({
    shows: z.array(z.enum(SHOW_MODES)).min(1).max(30),
    skillPoints: amount,
    bonusSkillPoints: amount,
    // There are nine scenes, but therapy is only for the injured.
    scenesEach: z.int().min(0).max(8),
  }),
  sceneDifficulty: modifier,
  scenes: z.strictObject({
    ingredients: amount,
    recipe: amount,
    decoration: amount,
    sparring: z.strictObject({ own: amount, rival: amount }),
    fans: amount,
    socialising: amount,
    therapy: amount,
    merchandising: amount,
    kayfabe: amount,
  }),
  merchandisingStacks: z.boolean(),
});

export type Rules = z.infer<typeof keys>;

function checkTogether(rules: Rules, context: z.RefinementCtx): void {
  const refuse = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: 'custom', path, message });
  const { skillTotal, skillFloor, skillCap, roundsPerStage, dramaMargins } = rules;

  const [least, most] = [skillFloor * SKILLS.length, skillCap * SKILLS.length];
  if (skillFloor > skillCap) refuse(['skillFloor'], `must be at most skillCap (${skillCap}), not ${skillFloor}`);
  if (skillTotal < least || skillTotal > most)
    refuse(
      ['skillTotal'],
      `must be from ${least} to ${most} (six skills from skillFloor to skillCap), not ${skillTotal}`,
    );
  for (const stage of STAGES) {
    if (rules.skillsFor[stage].length < roundsPerStage)
      refuse(['skillsFor', stage], `must list at least ${roundsPerStage} skills, one for each round (roundsPerStage)`);
  }
  dramaMargins.forEach((margin, band) => {
    if (margin <= dramaMargins[band - 1])
      refuse(['dramaMargins', band], `must be more than ${dramaMargins[band - 1]}, the band before`);
  });
  Object.entries(rules.audienceBands).forEach(([key, limit], band, all) => {
    if (band > 0 && limit < all[band - 1][1])
      refuse(['audienceBands', key], `must be at least ${all[band - 1][0]} (${all[band - 1][1]}), not ${limit}`);
  });
  // A quirk's name goes into SPECs and labels, where letter case does not count.
  Object.keys(rules.quirks).forEach((name, place, names) => {
    const twin = names.slice(0, place).find((other) => other.toLowerCase() === name.toLowerCase());
    if (twin !== undefined) refuse(['quirks', name], `differs from the quirk ${twin} only in letter case`);
    if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name))
      refuse(['quirks', name], 'must be named with one word, such as ironLung');
  });
}

export const rules: RulesDefinition<Rules> = {
  defaults: 'rules.yaml',
  schema: keys.superRefine(checkTogether),
  stated: [
    'skillTotal',
    'skillCap',
    'hp',
    'bakingPoints',
    'dieSides',
    'quirks.face',
    'quirks.gluten',
    'quirks.nervous',
    'quirks.heel.trick.uses',
    'quirks.heel.trick.penalty',
    'signatureCost',
    'signatureMultiplier',
    'roundsPerStage',
    'successPoints',
    'dramaMargins',
    'judgeStart',
    'injury',
    'mishapDamage',
    'wakeAfterRounds',
    'audienceStart',
    'audienceStep',
    'audienceBands',
    'tour',
    'scenes.ingredients',
    'scenes.recipe',
    'scenes.decoration',
    'scenes.sparring',
    'scenes.fans',
    'scenes.socialising',
    'scenes.therapy',
    'scenes.merchandising',
  ],
  variants: { 'as-written': 'variants/as-written.yaml' },
};

export interface Competitor extends Member, Readonly<Record<SkillName, number>> {
  readonly quirk: string;
  readonly signature: SkillName;
}

/** By skill, as built. */
export function levelsOf({ strength, smarts, finesse, stamina, showmanship, passion }: Competitor): number[] {
  return [strength, smarts, finesse, stamina, showmanship, passion];
}

const SHORT_NAMES = ['Str', 'Sma', 'Fin', 'Sta', 'Sho', 'Pas'];

export const competitors: Builds<Rules> = {
  noun: 'baker',
  space: ({ skillTotal, skillFloor, skillCap, quirks }) => ({
    stats: SKILLS.map((key, skill) => ({ key, short: SHORT_NAMES[skill], min: skillFloor, max: skillCap })),
    budget: { points: skillTotal, spendAll: true, key: 'skillTotal' },
    traits: [
      { key: 'quirk', values: Object.keys(quirks), default: 'heel' },
      { key: 'signature', values: SKILLS, default: (stats) => SKILLS[highest(SKILLS.map((key) => stats[key]))] },
    ],
  }),
  roster: 'roster.yaml',
  names: 'names.yaml',
};

export interface Quirk {
  /** By skill. */
  readonly skills: readonly number[];
  /** Modifiers to checks, by stage. */
  readonly baking: readonly number[];
  readonly fighting: readonly number[];
  readonly trick: { readonly uses: number; readonly margin: number; readonly penalty: number };
}

/** The rules, with their names and lists turned into tables. */
export interface Rulebook extends Rules {
  /** By stage. */
  readonly bakingSkills: readonly SmallSet[];
  readonly fightingSkills: SmallSet;
  readonly fightingSkillList: readonly Skill[];
  readonly complexities: readonly number[];
  readonly quirkNamed: ReadonlyMap<string, Quirk>;
}

export function rulebookOf(rules: Rules): Rulebook {
  return {
    bakingSkills: STAGES.map((stage) => setOf(rules.skillsFor[stage])),
    fightingSkills: setOf(rules.skillsFor.fighting),
    fightingSkillList: listOf(setOf(rules.skillsFor.fighting)),
    complexities: range(rules.maxComplexity + 1),
    quirkNamed: new Map(Object.entries(rules.quirks).map(([name, quirk]) => [name, tabulate(quirk)])),
    // Spread first, this would give rulebooks differing hidden classes in V8, and slow every rule.
    ...rules,
  };
}

function tabulate({ skills, baking, fighting, trick }: Rules['quirks'][string]): Quirk {
  return {
    skills: SKILLS.map((skill) => skills?.[skill] ?? 0),
    baking: STAGES.map((stage) => baking?.[stage] ?? 0),
    fighting: STAGES.map((stage) => fighting?.[stage] ?? 0),
    trick: { uses: trick?.uses ?? 0, margin: trick?.margin ?? 0, penalty: trick?.penalty ?? 0 },
  };
}
