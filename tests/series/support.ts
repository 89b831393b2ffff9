import { range } from '../../sim/api/dice.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { withRecording } from '../../sim/plan/recording.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { withResults } from '../../sim/reports/report.js';
import { Tally } from '../../sim/reports/tally.js';
import { playerOf } from '../../workers/plan-player.js';

/** The plan of a run of a game, which may be an object or a built-in game's name. */
export const planOf = async (game, request = {}) =>
  withRecording(
    await makePlan({ seed: 1, games: 2000, ...request, game: typeof game === 'string' ? game : holdInThread(game) }),
  );

export async function batchOf(game, request = {}, guarding = 'all') {
  const plan = await planOf(game, request);
  return (await playerOf(plan)).play(0, plan.games, guarding);
}

/** Gives a function for the results of any number of independent runs, in which every game is recorded. */
export async function recordedRunsOf(game, request = {}) {
  const plan = { ...(await planOf(game, request)), recorded: 1e9 };
  const player = await playerOf(plan);
  return (run = 0) => {
    const tally = new Tally(plan);
    tally.add(player.play(run * plan.games, plan.games, 'none'));
    return withResults({}, tally);
  };
}

export const resultsOf = async (game, request = {}) => (await recordedRunsOf(game, request))();

/** Those with the most points win, or draw. */
export function onPoints(points) {
  const top = range(points.length).filter((seat) => points[seat] === Math.max(...points));
  return { top, drawn: top.length > 1 };
}

/** A game of some rounds, in each of which `round` changes the points. The most points win. */
export const pointsGame = (rounds, round, parts = {}) => ({
  start: (players) => ({ players, points: players.map(() => 0), round: 0 }),
  step(state, table) {
    round(state, table);
    return ++state.round < rounds ? undefined : onPoints(state.points);
  },
  seatSeries: { points: { standing: 'highest', of: ({ points }, seat) => points[seat] } },
  clock: { noun: ['round', 'rounds'] },
  ...parts,
});

/** A coin gives one of two sides a point in each round. */
export const walk = (rounds, parts = {}) =>
  pointsGame(rounds, ({ points }, table) => points[table.roll(2) - 1]++, parts);
