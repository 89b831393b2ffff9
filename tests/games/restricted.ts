// Plays a built-in mode with a listener at every decision, and some options banned.
import { gameLoop } from '../../sim/engine/play.js';
import { type Listener, RestrictedPlay } from '../../sim/engine/restricted-play.js';
import { SeededTable } from '../../sim/engine/seeded-table.js';
import type { Plan } from '../../sim/plan/plan.js';
import { definitionOf } from '../../sim/plan/registry.js';
import { scheduleOf } from '../../sim/plan/schedule.js';
import { playableOf } from '../../workers/compiled-plan.js';

/** Gives a function that plays one of the plan's games. The bans fall on every side but those in `spared` seats. */
export async function restricted(plan: Plan, spared: readonly number[] = []) {
  const playable = new RestrictedPlay(playableOf(plan, await definitionOf(plan)));
  const table = new SeededTable(plan.seed, plan.seats, plan.stepLimit);
  const playOut = gameLoop(playable.game, table, plan.stepLimit);
  const schedule = scheduleOf(plan);
  const play = (number: number, listener: Listener, banned?: readonly string[]) => {
    const lineup = schedule.lineup(number);
    const seated = lineup.map((place) => playable.strategies[place]);
    const sides = lineup.map((place, seat) => ({
      ...plan.entrants[place],
      banned: spared.includes(seat) ? [] : banned,
    }));
    const state = playable.game.start(sides);
    playable.listener = listener;
    table.begin(number, state, seated);
    return playOut(state);
  };
  return play;
}
