import { InputError } from '../../engine/errors.js';
import { Casting, countRange, describeCount } from '../../plan/casting.js';
import { resolveField } from '../../plan/field.js';
import type { Unread } from '../../plan/further-keys.js';
import { DEFAULT_GAMES, makePlan } from '../../plan/make-plan.js';
import { checkWhole, withCommas } from '../../plan/numbers.js';
import { refuseWhatIsLocked } from '../../plan/plugins/unlocks.js';
import { defaultStrategyOf, definitionOf, findMode, withOwnStrategies } from '../../plan/registry.js';
import { flag } from '../studies/command.js';
import type { Prepared, SeededRequest, StudyKind } from '../studies/study.js';
import { Arena } from './arena.js';
import { searchDice } from './climb.js';
import { narrowed } from './only.js';
import { FEWEST_GAMES, performBest } from './perform.js';
import type { BestResult } from './result.js';
import { Sides } from './sides.js';
import { shortSpec } from './spec.js';

export interface BestOptions {
  /** How many winners to retest. */
  readonly top?: number | undefined;
  readonly teamSize?: number | undefined;
  /** `KEY=VALUES`, for a stat or a trait of every member. */
  readonly only?: readonly string[] | undefined;
}

const [USUAL_TOP, MOST_TOP] = [5, 50];
/** All the games, in runs of the mode's usual size. */
const USUAL_RUNS = 20;
/** A budget must give each race a few runners, each with the fewest games that say anything. */
const FEWEST_ENTRIES = 100;

export const BEST: StudyKind<BestOptions, BestResult> = {
  name: 'best',
  flagsOf: ({ top, teamSize, only }) => [
    ...flag('--only', only),
    ...flag('--team-size', teamSize),
    ...flag('--top', top),
  ],
  prepare,
};

async function prepare(request: SeededRequest, options: BestOptions): Promise<Prepared<BestResult>> {
  const top = checkWhole('--top', options.top ?? USUAL_TOP, 1, MOST_TOP);
  const plan = await makePlan(request);
  // A strategy that no entrant plays is still one for the builds.
  const unplayed = (request.strategies ?? []).filter((strategy) => !Object.hasOwn(plan.versions.strategies, strategy));
  const game = await withOwnStrategies(await definitionOf(plan), unplayed);
  const mode = findMode(game, plan.mode);
  refuseWhatIsLocked(game, { sample: 1 });
  const casting = new Casting(game, mode, plan.rules, mode.name);
  const entrants = await resolveField(game, mode, plan.rules, request);
  const known = entrants.filter(({ against }) => !against);

  const strategies = request.strategies?.length ? [...new Set(request.strategies)] : [defaultStrategyOf(mode)];
  const sides = new Sides(narrowed(casting.space, options.only ?? []), teamSizeOf(casting, options), strategies);
  const [example] = sides.size === 0 ? [] : sides.draw(1, searchDice(plan.seed));
  if (example === undefined)
    throw new InputError(`${options.only?.length ? '--only leaves' : 'these rules allow'} no legal build`);
  if (sides.size === 1) throw new InputError('there is only one legal build, so there is nothing to search');

  const arena = new Arena(game, mode, casting, plan, oppositionIn(entrants, plan.seats), example);
  const least =
    Math.ceil(FEWEST_GAMES / arena.gamesInRound) * arena.gamesInRound * (FEWEST_ENTRIES + 10 * top + 2 * known.length);
  const games = request.games ?? Math.max(least, USUAL_RUNS * (mode.defaultGames ?? DEFAULT_GAMES));
  if (games < least)
    throw new InputError(`--games ${games}: a search against this field needs at least ${withCommas(least)}`);
  const rounds = Math.floor(games / arena.gamesInRound);
  const specOf = (side: Unread): string => shortSpec(side, casting);
  return { plan, perform: (session) => performBest(session, { plan, arena, sides, known, rounds, top, specOf }) };
}

/** Those given with `--against`, or else the field itself. */
function oppositionIn(entrants: readonly Unread[], seats: number): Unread[] {
  // An opponent who is also an entrant was numbered to tell the two apart, but here they are never listed together.
  const plain = new Map(entrants.filter(({ against }) => !against).map(({ label }) => [`${label} #2`, label]));
  const opponents = entrants
    .filter(({ against }) => against)
    .map((opponent) => ({ ...opponent, label: plain.get(opponent.label) ?? opponent.label }));
  return opponents.length > 0 || seats === 1 ? opponents : entrants.map((entrant) => ({ ...entrant, against: true }));
}

function teamSizeOf({ teamSize: allowed }: Casting, { teamSize }: BestOptions): number {
  const { min, max, default: usual } = countRange(allowed);
  if (teamSize === undefined) return usual;
  if (teamSize >= min && teamSize <= max) return teamSize;
  throw new InputError(`--team-size ${teamSize}: a side in this mode has ${describeCount(allowed)}`);
}
