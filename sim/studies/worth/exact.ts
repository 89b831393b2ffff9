// Worths under perfect play, from the solver: each matchup is solved again with one side under each ban.
import { solveAll } from '../../../workers/solve-all.js';
import { range } from '../../api/dice.js';
import type { Entrant, Plan } from '../../plan/plan.js';
import { gameOf, playsPerfectly } from '../../plan/registry.js';
import { scheduleOf } from '../../plan/schedule.js';
import type { Among } from '../../reports/ban-tally.js';
import type { Answers, Questions } from '../../solver/answers.js';
import type { Odds } from '../../solver/solution.js';
import { type Seating, seatingOf } from '../../solver/solvable.js';
import { sumOf } from '../../stats/linear.js';
import type { Session } from '../session.js';

export async function isPerfectField(plan: Plan): Promise<boolean> {
  const { mode } = await gameOf(plan);
  return plan.entrants.every((entrant) => entrant.against || playsPerfectly(mode, entrant));
}

interface Job {
  readonly seating: Seating<Entrant>;
  readonly questions: Questions;
  take(answers: Answers): void;
}

/** The mean score of one side, over the lineups and seats that a simulation gives it, or over some of those. */
type ExactScore = (among?: Among) => number;

/** For each list of banned options. */
export async function exactScores(
  plan: Plan,
  bans: readonly (readonly string[])[],
  session: Session,
): Promise<ExactScore[]> {
  const { mode, game } = await gameOf(plan);
  const { entrants, seats } = plan;
  const schedule = scheduleOf(plan);
  const lineups = range(schedule.cycle).map((number) => [...schedule.lineup(number)]);
  const underBans = bans.map((banned) =>
    entrants.map((entrant) => (banned.length === 0 ? entrant : { ...entrant, banned })),
  );
  const [jobs, odds] = [new Map<string, Job>(), new Map<string, Odds>()];

  const scoreReader = (lineup: readonly Entrant[], seat: number): (() => number) => {
    const seating = seatingOf(game, lineup);
    const players = seating.sides.map((side) => (playsPerfectly(mode, side) ? null : side.strategy));
    // The solver's audit may swap like sides, and then needs each strategy in both seats.
    const named = players.filter((player) => player !== null);
    const strategies = players.map((player) => (plan.description.fixedSeats && player === null ? [] : named));
    const id = JSON.stringify([seating.id, players]);
    const questions = { strategies, contests: [players], charted: false };
    jobs.set(id, { seating, questions, take: (answers) => odds.set(id, answers.odds[0]) });
    return () => {
      const { win, draw, loss } = odds.get(id) as Odds;
      return ((seating.swapped ? 1 - seat : seat) === 0 ? win : loss) + draw / seats;
    };
  };
  const readers = underBans.map((restricted) =>
    lineups.flatMap((places) => {
      const fieldSeats = range(seats).filter((seat) => !entrants[places[seat]].against);
      const lineupFor = (seat: number): Entrant[] =>
        places.map((place, at) => (at === seat ? restricted : entrants)[place]);
      return fieldSeats.map((seat) => ({ seat, entrant: places[seat], read: scoreReader(lineupFor(seat), seat) }));
    }),
  );

  const { signal, pool, options } = session;
  const everyone = { ...plan, entrants: [...entrants, ...underBans.flat()] };
  await solveAll(everyone, [...jobs.values()], pool, { data: options.data, signal, onProgress: options.onSolving });
  signal.throwIfAborted();
  return readers.map((all) => (among) => {
    const some = all.filter((each) => among === undefined || each[among.by] === among.place);
    return sumOf(some.map(({ read }) => read())) / some.length;
  });
}
