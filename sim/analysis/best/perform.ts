import type { Unread } from '../../plan/further-keys.js';
import { withCommas } from '../../plan/numbers.js';
import type { Plan } from '../../plan/plan.js';
import type { WinRecord } from '../counters.js';
import { namesIn } from '../shown-names.js';
import { onFreshSeed } from '../studies/edited.js';
import type { Session } from '../studies/session.js';
import type { Arena } from './arena.js';
import { climb, searchDice } from './climb.js';
import { Racecourse } from './racecourse.js';
import type { BestResult } from './result.js';
import { compareWithFirst } from './retest.js';
import type { Candidate, Sides } from './sides.js';
import { verdictOf } from './wording.js';

export interface BestJob {
  readonly plan: Plan;
  readonly arena: Arena;
  readonly sides: Sides;
  /** The entrants given, or the usual field. */
  readonly known: readonly Unread[];
  /** Rounds against the field, in all. */
  readonly rounds: number;
  readonly top: number;
  specOf(side: Unread): string;
}

/** Shares of the games. The rest goes to the search. */
const [RETEST, YARDSTICK] = [0.15, 0.05];
/** Fewer games than this say next to nothing of a side. */
export const FEWEST_GAMES = 24;

/** Searches, then measures the winners on a fresh seed. */
export async function performBest(session: Session, job: BestJob): Promise<BestResult> {
  const { plan, arena, sides, known, rounds, top } = job;
  session.expect(rounds * arena.gamesInRound);
  const course = new Racecourse<Unread>(
    (runners, each) => arena.play(session, runners, each),
    ({ label }) => label,
  );
  const [leader] = known.length === 1 ? known : await course.race(known, Math.max(known.length, rounds * YARDSTICK), 1);
  const starters = [leader, ...known].flatMap(({ members, strategy }) => sides.admit(members, strategy));
  const effort = {
    rounds: Math.floor(rounds * (1 - RETEST)) - course.spent,
    fewest: Math.ceil(FEWEST_GAMES / arena.gamesInRound),
    winners: top,
  };
  const race = (runners: readonly Candidate[], each: number): ReturnType<Arena['race']> =>
    arena.race(session, runners, each);
  const { winners, tried, exhaustive } = await climb(sides, starters, race, effort, searchDice(plan.seed));
  const search = { size: sides.size, tried, games: session.played, exhaustive };

  const freshSeed = onFreshSeed(plan).seed;
  const picks = arena.cast(winners);
  // An entrant among the picks has come through a longer race than the entrants' own, if their leader ran in it.
  const entered = picks.map((pick) =>
    known.find(({ build, strategy }) => build === pick.build && strategy === pick.strategy),
  );
  const leaderRan = sides.admit(leader.members, leader.strategy).length > 0;
  const twin = leaderRan ? entered.findIndex((entrant) => entrant !== undefined) : -1;
  const yardstick = entered[twin] ?? leader;
  const entrants = twin >= 0 ? picks : [...picks, yardstick];
  const scores = await arena.play(session, entrants, Math.floor((rounds * RETEST) / (top + 1)), freshSeed);
  const nameOf = (side: Unread, among: readonly Unread[]): string =>
    namesIn({ entrants: among, description: plan.description })[among.indexOf(side)];
  const retested = compareWithFirst(
    entrants.map((side, place) => ({
      label: nameOf(side, entrants),
      spec: job.specOf(side),
      side,
      scores: scores[place],
    })),
  );
  const found = {
    builds: retested.slice(0, picks.length),
    yardstick: { ...retested[twin >= 0 ? twin : picks.length], label: nameOf(yardstick, known) },
    against: arena.opposition.map((side) => nameOf(side, arena.opposition)),
    seats: plan.seats,
    freshSeed,
    search,
  };
  return { verdict: verdictOf(found, plan.description.noun), warnings: warningsOf(found, scores), ...found };
}

function warningsOf({ builds }: Pick<BestResult, 'builds'>, scores: readonly WinRecord[]): string[] {
  const unfinished = scores.reduce((sum, each) => sum + each.unfinished, 0);
  const [{ score }] = builds;
  const fate = score > 0.5 ? 'wins' : 'loses';
  const lopsided = `The best side ${fate} nearly every game, so this field ranks sides poorly. Try another --against.`;
  return [
    ...(unfinished > 0
      ? [`${withCommas(unfinished)} of the fresh games passed the step limit, and scored nothing.`]
      : []),
    ...(score > 0.98 || score < 0.02 ? [lopsided] : []),
  ];
}
