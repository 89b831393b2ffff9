import { range } from '../../api/dice.js';
import { type Rules, STAGES } from './rules.js';
import { SKILLS, type Skill, setOf } from './skills.js';
import { listOf, type SmallSet } from './small-sets.js';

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
