import type { AnyMode, BuildSpace } from '../../../engine/definition.js';
import { InputError } from '../../../engine/errors.js';
import { SeededDice } from '../../../engine/seeded-dice.js';
import { SAMPLE_STREAM } from '../../../engine/streams.js';
import { sampleBuilds } from '../../../plan/builds.js';
import { makePlan } from '../../../plan/make-plan.js';
import { buildLabel, checkBuild } from '../../../plan/members.js';
import type { Entrant, Plan, PlayRequest } from '../../../plan/plan.js';
import { defaultStrategyOf, findStrategy } from '../../../plan/registry.js';
import { splitStrategy } from '../../../plan/strategy-choice.js';
import { together } from '../../../plan/together.js';
import { areIdentical } from '../../findings/choices.js';
import { baseName, specOf } from '../specs.js';
import type { Axis } from './axes.js';

const BUILDS_TRIED = 100;

/** The value that an axis has in one cell. */
export interface Setting {
  readonly axis: Axis;
  readonly value: unknown;
}

/** A member of a default field is on the game's roster, or else is only a build. */
function specOfUsual(entrant: Entrant): string {
  const name = baseName(entrant);
  return specOf({ members: name === undefined ? entrant.members : [] }, name);
}

/** For where nobody in the default field can take every value. They are the same whatever the seed. */
function someBuilds(like: Entrant, space: BuildSpace): Entrant[] {
  const budget = space.budget && { ...space.budget, spendAll: true };
  const builds = sampleBuilds({ ...space, budget, traits: [] }, BUILDS_TRIED, new SeededDice(0, 0, SAMPLE_STREAM));
  return builds.map((build) => ({ ...like, label: '', build: '', members: [{ name: '', ...build }] }));
}

/**
 * Stats and strategies belong to entrants, so a sweep of them needs someone to vary, and others who stay as they are.
 * Whoever is not given comes from the default field. `merit` picks the one to vary.
 */
export async function withSubject(
  request: PlayRequest,
  mode: AnyMode,
  space: BuildSpace,
  merit: (entrant: Entrant) => number,
): Promise<PlayRequest> {
  const { entrants = [], against = [], roster, sample } = request;
  const opposed = against.length > 0 || mode.opponents !== undefined;
  if (roster !== undefined || sample !== undefined || entrants.length > (opposed ? 0 : 1)) return request;
  const usual = await makePlan({ ...request, entrants: [], strategies: [] });
  const field = usual.entrants.filter((entrant) => !entrant.against);
  const [subject] = [...field, ...someBuilds(field[0], space)].sort((a, b) => merit(b) - merit(a));
  const opponents = areIdentical(field) ? field.slice(0, usual.seats - 1) : field;
  const opponentOf = (entrant: Entrant): string => specOfUsual(entrant) || specOf(entrant);
  return {
    ...request,
    entrants: entrants.length > 0 ? entrants : [specOfUsual(subject)].filter(Boolean),
    against: opposed || usual.seats === 1 ? against : opponents.map(opponentOf),
  };
}

/** Where the entrants would meet each other, the first is the one to vary, and it plays against the rest. */
export function firstAgainstRest(plan: Plan): Plan {
  if (plan.seats === 1 || plan.entrants.some(({ against }) => against)) return plan;
  return { ...plan, entrants: plan.entrants.map((entrant, place) => ({ ...entrant, against: place > 0 })) };
}

/** Every member takes the values, and pays for them himself. */
export function withStats(entrant: Entrant, settings: readonly Setting[], space: BuildSpace): Entrant {
  const stats = settings.filter(({ axis }) => axis.kind === 'stat');
  if (stats.length === 0) return entrant;
  const members = entrant.members.map(({ name, ...build }) => {
    const fields: Record<string, unknown> = { ...build };
    for (const { axis, value } of stats) {
      if (!Number.isInteger(value)) throw new InputError(`${axis.key} must be a whole number`);
      if (axis.pay) fields[axis.pay] = Number(fields[axis.pay]) + Number(fields[axis.key]) - Number(value);
      fields[axis.key] = value;
    }
    return { name, ...checkBuild(space, Object.entries(fields), [], entrant.label) };
  });
  const memberBuilds = members.map((member) => buildLabel(space, member));
  return { ...entrant, members, memberBuilds, build: together(memberBuilds) };
}

/** An entrant with the default strategy takes up the one that is varied. */
export function withParameters(entrant: Entrant, settings: readonly Setting[], mode: AnyMode): Entrant {
  let { strategy } = entrant;
  let replaceable = strategy === defaultStrategyOf(mode);
  for (const { axis, value } of settings.filter((setting) => setting.axis.kind === 'parameter')) {
    const dot = axis.key.lastIndexOf('.');
    const [name, parameter] = [axis.key.slice(0, dot), axis.key.slice(dot + 1)];
    const own = splitStrategy(strategy).name === name;
    if (!own && !replaceable) throw new InputError(`${entrant.label} plays ${strategy}, not ${name}`);
    const parameters = { ...findStrategy(mode, own ? strategy : name).parameters, [parameter]: value };
    strategy = [name, ...Object.entries(parameters).map(([key, each]) => `${key}=${JSON.stringify(each)}`)].join(':');
    replaceable = false;
  }
  return { ...entrant, strategy };
}
