import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { InputError, refuse } from '../base/errors.js';
import { type KeyPath, valueAt } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { parseWhole } from '../base/numbers.js';
import { readYaml, type Source } from '../files/data-files.js';
import { makePlan } from '../plan/make-plan.js';
import type { PlayRequest } from '../plan/plan.js';
import { beside } from '../plan/strategy-choice.js';
import { challengeSchema, type WrittenChallenge } from './challenge.js';
import { driftSchema, type WrittenDrift } from './drift.js';
import { parsePart, playKeys, requestIn } from './play-keys.js';
import { amount, readAmount } from './quantities.js';
import { seatCountsFor, seatsInWords } from './seat-counts.js';
import { targetSchema, type WrittenTarget } from './targets.js';

const USUAL_FILES = ['balance.yaml', join('data', 'balance.yaml')];
const MOST_FALSE_ALARMS = 0.05;

export interface WrittenScenario {
  readonly name: string;
  /** Its name in the file. One that has several numbers of seats becomes a scenario for each: `NAME (3 seats)`. */
  readonly family: string;
  readonly request: PlayRequest;
  /** The most that a check plays, and how many a baseline has. */
  readonly games: number | undefined;
  readonly baselineGames: number | undefined;
  /** Absent where the default will do. */
  readonly drift: readonly WrittenDrift[] | undefined;
  readonly targets: readonly WrittenTarget[];
  /** If it sets a learner against its strategy, in place of playing its field. */
  readonly challenge?: WrittenChallenge;
  where(path: KeyPath): string;
}

export interface Config {
  readonly file: string;
  readonly baseline: string;
  readonly falseAlarms: number;
  readonly seed: number | undefined;
  readonly scenarios: readonly WrittenScenario[];
}

const scenarioSchema = playKeys
  .extend({
    games: z.unknown(),
    baselineGames: z.unknown(),
    drift: z.array(driftSchema),
    targets: z.array(targetSchema),
    unbeaten: challengeSchema,
  })
  .partial();

const configSchema = z.strictObject({
  baseline: z.string().min(1).optional(),
  falseAlarms: amount.default('1%'),
  seed: z.int().min(0).optional(),
  scenarios: z.record(z.string(), z.unknown()),
});

/** Values with every valid key, to offer for a misspelt one. */
const SCENARIO_KEYS = {
  ...scenarioSchema.shape,
  drift: [driftSchema.shape],
  targets: [targetSchema.shape],
  unbeaten: challengeSchema.shape,
};

export function readConfig(given: string | undefined): Config {
  const file = given ?? USUAL_FILES.find((each) => existsSync(each));
  if (file === undefined) {
    throw new InputError(`there is no ${USUAL_FILES.join(' or ')}; write one with "sim new check", or give --config`);
  }
  const source = readYaml(file);
  const config = parsePart(configSchema, configSchema.shape, source, []);
  // From the file itself, since zod drops the name `__proto__`.
  const names = Object.keys(valueAt(source.value, ['scenarios']) as object);
  if (names.length === 0) refuse(source.where(['scenarios']), 'there are no scenarios');

  const level = `${source.where(['falseAlarms'])}: falseAlarms`;
  const falseAlarms = readAmount(config.falseAlarms, 'rate', level);
  if (falseAlarms === 0 || falseAlarms > MOST_FALSE_ALARMS)
    throw new InputError(`${level} must be over 0% and at most 5%`);
  const baseline = config.baseline
    ? beside(file, config.baseline)
    : `${file.replace(/\.(ya?ml|json)$/, '')}.baseline.yaml`;
  if (resolve(baseline) === resolve(file)) refuse(source.where(['baseline']), 'baseline names this file');
  const scenarios = names.flatMap((name) => readScenarios(source, name));
  const twin = scenarios.find(({ name, family }) => name !== family && names.includes(name));
  if (twin !== undefined) {
    refuse(
      source.where(['scenarios', twin.name]),
      `this name is taken by ${twin.family}${twin.challenge ? '' : ' at that number of seats'}`,
    );
  }
  return { file, baseline, falseAlarms, seed: config.seed, scenarios };
}

function readScenarios(source: Source, name: string): WrittenScenario[] {
  const where = (path: KeyPath): string => source.where(['scenarios', name, ...path]);
  if (!/^\P{Cc}+$/u.test(name)) refuse(where([]), "a scenario's name must be one line of text");
  const written = parsePart(scenarioSchema, SCENARIO_KEYS, source, ['scenarios', name]);
  const { games, baselineGames, drift, targets = [], unbeaten, seats: usual, ...play } = written;
  if (drift?.length === 0 && targets.length === 0 && unbeaten === undefined)
    refuse(where([]), `${name} has no drift and no targets`);

  const count = (key: string, value: unknown): number | undefined =>
    value === undefined ? undefined : parseWhole(`${where([key])}: ${key}`, String(value), 1, LIMITS.games);
  const request = requestIn(source.name, play);
  const counts = seatCountsFor(usual, targets);
  const isAlone = counts.filter(({ isUsual }) => isUsual).length === 1;
  const nameAt = (seats: number | undefined, isUsual: boolean): string =>
    seats === undefined || (isUsual && isAlone) ? name : `${name} (${seatsInWords(seats)})`;
  const challenges = counts.flatMap(({ seats, isUsual }): WrittenScenario | [] => {
    if (unbeaten === undefined || !isUsual) return [];
    const played = { request: { ...request, seats }, games: count('games', games), baselineGames: undefined };
    return {
      name: `${nameAt(seats, isUsual)} (unbeaten)`,
      family: name,
      ...played,
      drift: [],
      targets: [],
      challenge: unbeaten,
      where,
    };
  });
  const fields = counts.flatMap(({ seats, targets: places, isUsual }): WrittenScenario | [] => {
    if (drift?.length === 0 && places.length === 0) {
      if (seats === undefined || (isUsual && unbeaten !== undefined)) return [];
      refuse(where(['seats']), `${name} has no drift and no targets with ${seatsInWords(seats)}`);
    }
    const pathInFile = ([key, ...rest]: KeyPath): KeyPath => {
      if (key === 'targets' && rest.length > 0) return [key, places[Number(rest[0])], ...rest.slice(1)];
      if (key === 'seats' && !isUsual) return ['targets', places[0]];
      return key === undefined ? [] : [key, ...rest];
    };
    return {
      name: nameAt(seats, isUsual),
      family: name,
      request: { ...request, seats },
      games: count('games', games),
      baselineGames: count('baselineGames', baselineGames),
      drift: isUsual ? drift : [],
      targets: places.map((place) => targets[place]),
      where: (path) => where(pathInFile(path)),
    };
  });
  return [...fields, ...challenges];
}

/** A commented config for the default game, which passes as soon as it has a baseline. */
export async function starterConfig(): Promise<string> {
  const { game, mode, entrants, description } = await makePlan({});
  const length = description.length ?? 'turns';
  return `# What "sim check" asserts. Paths are relative to this file.
#   sim check --update   plays the baseline; commit it beside this file
#   sim check            exits 1 if the balance has moved, or misses a target

# The most that an unchanged game risks a false alarm, over the whole file.
falseAlarms: 1%

scenarios:
  ${mode}:
    # What to play, as in "sim run". The other keys are entrants, roster, sample,
    # against, strategy, seats, rules, set and stepLimit.
    game: ${game}
    mode: ${mode}

    # What must stay near the baseline. For a rate, 1% is one percentage point.
    # Half the tolerance takes four times the games.
    drift:
      - { entrant: every, tolerance: 1% }
      # - { seat: every, tolerance: 1% }
      # - { entrant: every, opponent: every, tolerance: 5% }
      # - { measure: ${length}, tolerance: 0.5 }

    # What must hold, whatever the baseline says.
    targets:
      - { measure: unfinished, max: 0% }
      # - { entrant: every, min: 40%, max: 60% }
      # - { entrant: every, nearEven: 5% }
      # - { gap: entrants, max: 10% }
      # - { measure: draws, max: 10% }
      # - { measure: ${length}, min: 20, max: 40 }
      # - { worth: every, max: 15% }
      # - { entrant: ${entrants[0].label}, beats: ${entrants[1].label} }

    # That a player trained by "sim train" beats the strategy by no more than this.
    # unbeaten: { by: 3% }
`;
}
