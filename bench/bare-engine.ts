// node BUNDLE MANIFEST GAMES: plays a stored run's plan of a short-form game on the engine alone, with no guards,
// checks, comeback or storing. The benchmark bundles it with the game, which it calls `the-game`.
import { setFlagsFromString } from 'node:v8';
import type { AnyStrategy } from '../sim/api/contract.js';
import { DEFAULT_STEP_LIMIT, gameLoop } from '../sim/engine/play.js';
import { SeededTable } from '../sim/engine/seeded-table.js';
import type { Plan } from '../sim/plan/plan.js';
import { scheduleOf } from '../sim/plan/schedule.js';
import { V8_FLAGS } from '../workers/v8-flags.js';

for (const flag of V8_FLAGS) setFlagsFromString(flag);

const game = require('the-game').default;
const plan: Plan = require(process.argv[2]).plan;
const games = Number(process.argv[3]);
const { rules } = game;
const written = game.strategies[plan.entrants[0].strategy];
const choose = written.choose ?? written;
const defaults = Object.entries<{ default: number }>(written.parameters ?? {}).map(([key, each]) => [
  key,
  each.default,
]);
const context = { rules, parameters: Object.fromEntries(defaults) };
const strategy: AnyStrategy = { choose: (state, options, me) => choose(state, options, me, context) };
const strategies = Array(plan.seats).fill(strategy);

const table = new SeededTable(plan.seed, plan.seats, DEFAULT_STEP_LIMIT, [], strategy);
const playOut = gameLoop({ step: (state, at) => game.step(state, at, rules) }, table, DEFAULT_STEP_LIMIT);
const schedule = scheduleOf(plan);
let firstSeatWins = 0;
for (let number = 0; number < games; number++) {
  const players = schedule.lineup(number).map((place) => plan.entrants[place].members[0]);
  const state = game.start(players, rules);
  table.begin(number, state, strategies);
  const outcome = playOut(state);
  if (outcome?.top.includes(0) && !outcome.drawn) firstSeatWins++;
}
console.log(JSON.stringify({ firstSeatWins }));
