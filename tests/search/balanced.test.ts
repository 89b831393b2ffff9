import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { commandLine } from '../../sim/studies/command.js';
import { TUNE_COMMAND } from '../../sim/studies/tune/command.js';
import { readTuneConfig } from '../../sim/studies/tune/config.js';
import { overlayHeader } from '../../sim/studies/tune/tune.js';
import { exactly } from '../solver/exactly.js';

const FOLDER = join(PACKAGE_ROOT, 'data', 'wrestlefest');

/** By the whole matrix, which the next test solves. */
const [BEST, WORST] = ['Spd0 Str2 Sta2', 'Spd1 Str3 Sta0'];

test('under the balanced rules and perfect play, the best build is at most 8 points above the worst', async () => {
  const labels = (await makePlan({})).entrants.map(({ label }) => label);
  const scoreOf = async (build) => {
    const against = labels.filter((label) => label !== build);
    const { matchups } = await exactly({ rules: ['balanced'], entrants: [build], against });
    return matchups.reduce((score, { win, draw }) => score + (win + draw / 2) / against.length, 0);
  };
  const [best, worst] = [await scoreOf(BEST), await scoreOf(WORST)];
  expect([best > 0.5, worst < 0.5, best - worst <= 0.08]).toEqual([true, true, true]);
});

// It takes most of a minute.
test.runIf(process.env.SOLVE_ALL)(
  'and so are any two of the 15',
  async () => {
    const { matchups } = await exactly({ rules: ['balanced'] });
    const scores = new Map<string, number>();
    for (const { a, b, win, draw, loss } of matchups) {
      scores.set(a, (scores.get(a) ?? 0) + (win + draw / 2) / 14);
      scores.set(b, (scores.get(b) ?? 0) + (loss + draw / 2) / 14);
    }
    const ranked = [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a));
    expect([matchups.length, ranked[0], ranked[14]]).toEqual([105, BEST, WORST]);
    expect(Math.max(...scores.values()) - Math.min(...scores.values())).toBeLessThanOrEqual(0.08);
  },
  600_000,
);

test("the variant's header gives the command of its config, and all of its changes", async () => {
  const { request, ...options } = readTuneConfig(join(FOLDER, 'balanced.tune.yaml'));
  const variant = readFileSync(join(FOLDER, 'variants', 'balanced.yaml'), 'utf8');
  expect(variant).toContain(overlayHeader(commandLine(TUNE_COMMAND, request, options), []));
  const listed = [...variant.matchAll(/^# ([\w.]+): (\w+), for (\w+) \(/gm)].map(([, ...change]) => change);
  const { ruleChanges } = await makePlan({ rules: ['balanced'] });
  expect(listed.sort()).toEqual(ruleChanges.map(({ key, to, from }) => [key, `${to}`, `${from}`]).sort());
});
