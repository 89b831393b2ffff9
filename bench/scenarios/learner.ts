// Each round trains on another seed. A player's score is then measured by `sim run` or `sim solve`, outside the timing.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnyStrategy } from '../../sim/api/contract.js';
import { deepCopy } from '../../sim/api/deep-copy.js';
import { range } from '../../sim/api/dice.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { gameLoop } from '../../sim/engine/play.js';
import { SeededTable } from '../../sim/engine/seeded-table.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { definitionOf } from '../../sim/plan/registry.js';
import { compilePlan, playableOf } from '../../workers/compiled-plan.js';
import { timeSim } from '../command.js';
import type { Figure, Scenario } from '../scenario.js';

const PLAYER = 'player.json';
const example = (file: string): string => join(PACKAGE_ROOT, 'examples', file);

type Sim = (...args: string[]) => { entrants: { strategy: string; score: number }[] } & Record<string, never>;

function training(
  name: string,
  args: string[],
  c: number,
  figures: (sim: Sim, folder: string) => Promise<Figure[]> | Figure[],
): Scenario {
  return {
    name: `sim train ${name}`,
    targets: { c, megabytes: 1000 },
    async measure(folder, kept, round) {
      const sample = timeSim(['train', ...args, '--seed', `${round}`, '--out', PLAYER], folder);
      const sim: Sim = (...words) =>
        JSON.parse(timeSim([...words, '--data', join(kept, 'learner'), '--json'], folder).stdout);
      return { ...sample, figures: await figures(sim, folder) };
    },
  };
}

/** Its mean score in a run, as a percentage. */
function score(sim: Sim, name: string, least: number, games: string, args: string[]): Figure {
  const { entrants } = sim('run', ...args, '--strategy', PLAYER, '--games', games, '--seed', '777');
  const own = entrants.filter(({ strategy }) => strategy === PLAYER);
  return { name, value: (100 * own.reduce((sum, { score }) => sum + score, 0)) / own.length, least };
}

const against = (specs: readonly string[], strategy: string): string[] =>
  specs.flatMap((spec) => ['--against', [spec, `strategy=${strategy}`].filter(Boolean).join(',')]);

/** The default field, as SPECs. */
async function fieldOf(game: string): Promise<string[]> {
  const { entrants } = await makePlan({ game });
  return entrants.map(({ label, members: [{ name: _name, ...build }] }) =>
    game === 'bakehouse'
      ? label
      : Object.entries(build)
          .map((pair) => pair.join('='))
          .join(','),
  );
}

const DECISIONS_TIMED = 1000;

/** The microseconds that a decision takes, over positions from its own play. */
async function decisionTime(game: string, folder: string, most: number): Promise<Figure> {
  const plan = await makePlan({ game, strategies: [join(folder, PLAYER)], seed: 1 });
  const compiled = await compilePlan(plan);
  const [player] = playableOf(plan, await definitionOf(plan)).strategies;
  const asked: Parameters<AnyStrategy['choose']>[] = [];
  const noting: AnyStrategy = {
    choose(state, options, me) {
      if (options.length > 1) asked.push([deepCopy(state), [...options], me]);
      return player.choose(state, options, me);
    },
  };
  const table = new SeededTable(1, plan.seats, plan.stepLimit);
  for (let number = 0; asked.length < DECISIONS_TIMED; number += 7) {
    const state = compiled.start(number);
    table.begin(number, state, [noting, noting]);
    gameLoop(compiled.game, table, plan.stepLimit)(state);
  }
  const laps = range(301).map(() => {
    const started = performance.now();
    for (const [state, options, me] of asked) player.choose(state, options, me);
    return (1000 * (performance.now() - started)) / asked.length;
  });
  return { name: 'µs a decision', value: laps.sort((a, b) => a - b)[laps.length >> 1], most };
}

/** Takes the bolder option at those of a seat's six situations whose bits are set. */
const PURE_KUHN = `export default {
  parameters: { bits: { default: 0, min: 0, max: 63 } },
  choose: ({ card, betting }, options, _me, { parameters }) =>
    options[(parameters.bits >> (card - 1 + (betting.includes('bet') ? 3 : 0))) & 1],
};`;

/** What the best reply wins from it, in chips a hand over both seats: exact, by trying all 64 pure strategies. */
function exploitability(sim: Sim, folder: string): Figure {
  writeFileSync(join(folder, 'pure.ts'), PURE_KUHN);
  const replies = range(64).flatMap((bits) => ['--strategy', `./pure.ts:${bits}`]);
  const { matchups } = sim('solve', KUHN, ...replies, ...against([''], PLAYER)) as never as {
    matchups: { bySeat: { score: number }[] }[];
  };
  const best = [0, 1].map((seat) => Math.max(...matchups.map(({ bySeat }) => bySeat[seat].score)));
  return { name: 'chips a hand that the best reply wins', value: 4 * ((best[0] + best[1]) / 2 - 0.5), most: 0.03 };
}

const [PIG, MARKET, KUHN, WIND] = ['pig.ts', 'night-market.ts', 'kuhn-poker.ts', 'high-wind/game.ts'].map(example);

export default [
  training('wrestlefest --unaided', ['--unaided'], 30, async (sim, folder) => [
    score(sim, '% against optimal', 49, '450k', against(await fieldOf('wrestlefest'), 'optimal')),
    await decisionTime('wrestlefest', folder, 2),
  ]),
  training('pig.ts --unaided', [PIG, '--unaided'], 20, (sim) => [
    score(sim, '% against hold', 53, '400k', [PIG, ...against([''], 'hold')]),
  ]),
  training('night-market.ts --unaided', [MARKET, '--unaided'], 20, async (sim) => [
    score(sim, '% against three of mingler', 33, '200k', [MARKET, ...against(await fieldOf(MARKET), 'mingler')]),
  ]),
  // Its only strategy is the answer.
  training('kuhn-poker.ts --unaided', [KUHN, '--unaided'], 20, (sim, folder) => [exploitability(sim, folder)]),
  training('high-wind/game.ts', [WIND], 60, (sim) => [
    score(sim, '% against thrifty', 50, '20k', [WIND, ...against([''], 'thrifty')]),
    score(sim, '% against mcts:1000', 50, '60', [WIND, ...against([''], 'mcts:1000')]),
  ]),
  training('bakehouse', ['bakehouse'], 120, async (sim, folder) => [
    score(sim, '% against allrounder', 55, '144k', ['bakehouse', ...against(await fieldOf('bakehouse'), 'allrounder')]),
    await decisionTime('bakehouse', folder, 8),
  ]),
  training('slaughterbowl --entrant Regulars', ['slaughterbowl', '--entrant', 'Regulars'], 600, (sim) => [
    score(sim, '% against the GM', 66.5, '12k', ['slaughterbowl', '--entrant', 'Regulars']),
  ]),
];
