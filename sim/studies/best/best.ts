// What is the strongest build? Searches the legal sides against a field, and retests the winners on fresh games.

import type { AnyMode, BuildSpace } from '../../api/definition.js';
import { range } from '../../api/dice.js';
import { InputError } from '../../base/errors.js';
import { checkWhole, withCommas } from '../../base/numbers.js';
import { shellWord } from '../../base/words.js';
import { Casting, countRange, describeCount } from '../../plan/casting.js';
import { resolveField } from '../../plan/field.js';
import { DEFAULT_GAMES, describePlay, makePlan } from '../../plan/make-plan.js';
import { nameField, readFurtherKeys, type Unread } from '../../plan/naming.js';
import type { Entrant, Plan } from '../../plan/plan.js';
import { defaultStrategyOf, definitionOf, findMode, type LoadedGame, withOwnStrategies } from '../../plan/registry.js';
import { scheduleOf } from '../../plan/schedule.js';
import { type Sitter, uniqueInWords, unseatedAmong } from '../../plan/unique-traits.js';
import { refuseWhatIsLocked } from '../../plugins/loaded-game.js';
import type { WinRecord } from '../../reports/counters.js';
import { percent, percentRange } from '../../reports/format.js';
import { namesIn } from '../../reports/shown-names.js';
import { Tally } from '../../reports/tally.js';
import { dim, paragraphs, section, tableSection } from '../../reports/terminal.js';
import { holm, scoreDifference } from '../../stats/differences.js';
import type { Moments } from '../../stats/intervals.js';
import { onFreshSeed, type Score, scoreOf } from '../plans.js';
import type { Session } from '../session.js';
import type { Prepared, SeededRequest, Study, StudyKind } from '../study.js';
import { climb, Races, searchDice } from './climb.js';
import { type BestOptions, MOST_TOP } from './command.js';
import {
  type BestResult,
  fieldInWords,
  type Retested,
  searchInWords,
  standingInWords,
  verdictOf,
  warningsOf,
} from './result.js';
import { type Candidate, narrow, Sides, shortSpec } from './sides.js';

/** Shares of the games. The rest goes to the search. */
const [RETEST, YARDSTICK] = [0.15, 0.05];
/** Fewer games than this say next to nothing of a side. */
const FEWEST_GAMES = 24;
const USUAL_TOP = 5;
/** All the games, in runs of the mode's usual size. */
const USUAL_RUNS = 20;
/** A budget must give each race a few candidates, each with the fewest games that say anything. */
const FEWEST_ENTRIES = 100;

export const BEST: StudyKind<BestOptions, BestResult> = { prepare, print: printBest };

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
  const opposition = oppositionIn(entrants, plan.seats);
  const space = withoutTaken((options.only ?? []).reduce(narrow, casting.space), opposition, plan);
  const sides = new Sides(space, teamSizeOf(casting, options), strategies);
  const [example] = sides.size === 0 ? [] : sides.draw(1, searchDice(plan.seed));
  if (example === undefined)
    throw new InputError(`${options.only?.length ? '--only leaves' : 'these rules allow'} no legal build`);
  if (sides.size === 1) throw new InputError('there is only one legal build, so there is nothing to search');

  const player = new FieldPlayer(game, mode, casting, plan, opposition, example);
  const fewestEach = Math.ceil(FEWEST_GAMES / player.gamesInRound) * player.gamesInRound;
  const least = fewestEach * (FEWEST_ENTRIES + 10 * top + 2 * known.length);
  const games = request.games ?? Math.max(least, USUAL_RUNS * (mode.defaultGames ?? DEFAULT_GAMES));
  if (games < least)
    throw new InputError(`--games ${games}: a search against this field needs at least ${withCommas(least)}`);
  const rounds = Math.floor(games / player.gamesInRound);
  return { plan, perform: (session) => performBest(session, { plan, player, sides, known, rounds, top, casting }) };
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

/** Leaves out the values of a unique trait with which a side could not sit among these opponents. */
function withoutTaken(space: BuildSpace, opposition: readonly Sitter[], { seats, description }: Plan): BuildSpace {
  if (description.unique === undefined) return space;
  const traits = space.traits?.map((trait) => {
    const { key } = trait;
    const values = trait.values.filter((value) => {
      const side: Sitter = { members: [{ [key]: value }], against: false };
      return !unseatedAmong([side, ...opposition], seats, description.unique).includes(side);
    });
    if (values.length > 0) return { ...trait, values };
    throw new InputError(`${uniqueInWords([key])}, and the opponents leave no value of it to search`);
  });
  return { ...space, traits };
}

function teamSizeOf({ teamSize: allowed }: Casting, { teamSize }: BestOptions): number {
  const { min, max, default: usual } = countRange(allowed);
  if (teamSize === undefined) return usual;
  if (teamSize >= min && teamSize <= max) return teamSize;
  throw new InputError(`--team-size ${teamSize}: a side in this mode has ${describeCount(allowed)}`);
}

interface BestJob {
  readonly plan: Plan;
  readonly player: FieldPlayer;
  readonly sides: Sides;
  /** The entrants given, or the usual field. */
  readonly known: readonly Unread[];
  /** Rounds against the field, in all. */
  readonly rounds: number;
  readonly top: number;
  readonly casting: Casting;
}

/** Searches, then measures the winners on a fresh seed. */
async function performBest(session: Session, job: BestJob): Promise<BestResult> {
  const { plan, player, sides, known, rounds, top } = job;
  session.expect(rounds * player.gamesInRound);
  const races = new Races<Unread>(player.play.bind(player, session), ({ label }) => label);
  const [leader] = known.length === 1 ? known : await races.race(known, Math.max(known.length, rounds * YARDSTICK), 1);
  const starters = [leader, ...known].flatMap(({ members, strategy }) => sides.admit(members, strategy));
  const effort = {
    rounds: Math.floor(rounds * (1 - RETEST)) - races.spent,
    fewest: Math.ceil(FEWEST_GAMES / player.gamesInRound),
    winners: top,
  };
  const race = player.race.bind(player, session);
  const { winners, tried, exhaustive } = await climb(sides, starters, race, effort, searchDice(plan.seed));
  const search = { size: sides.size, tried, games: session.played, exhaustive };

  const freshSeed = onFreshSeed(plan).seed;
  const picks = player.cast(winners);
  // An entrant among the picks has come through a longer race than the entrants' own, if their leader ran in it.
  const entered = picks.map((pick) =>
    known.find(({ build, strategy }) => build === pick.build && strategy === pick.strategy),
  );
  const leaderRan = sides.admit(leader.members, leader.strategy).length > 0;
  const entrantPick = leaderRan ? entered.findIndex((entrant) => entrant !== undefined) : -1;
  const yardstick = entered[entrantPick] ?? leader;
  const entrants = entrantPick >= 0 ? picks : [...picks, yardstick];
  const scores = await player.play(session, entrants, Math.floor((rounds * RETEST) / (top + 1)), freshSeed);
  const nameOf = (side: Unread, among: readonly Unread[]): string =>
    namesIn({ entrants: among, description: plan.description })[among.indexOf(side)];
  const retested = compareWithFirst(
    entrants.map((side, place) => ({
      label: nameOf(side, entrants),
      spec: shortSpec(side, job.casting),
      side,
      scores: scores[place],
    })),
  );
  const found = {
    builds: retested.slice(0, picks.length),
    yardstick: { ...retested[entrantPick >= 0 ? entrantPick : picks.length], label: nameOf(yardstick, known) },
    against: player.opposition.map((side) => nameOf(side, player.opposition)),
    seats: plan.seats,
    freshSeed,
    search,
  };
  const unfinished = scores.reduce((sum, each) => sum + each.unfinished, 0);
  return { verdict: verdictOf(found, plan.description.noun), warnings: warningsOf(found, unfinished), ...found };
}

interface RetestEntry extends Pick<Retested, 'label' | 'spec'> {
  readonly side: Pick<Entrant, 'members' | 'strategy'>;
  /** From games that had no part in picking it. */
  readonly scores: Moments;
}

/** Each entry's figures, and how it compares with the first. */
export function compareWithFirst(entries: readonly RetestEntry[]): Retested[] {
  const differences = entries.slice(1).map(({ scores }) => scoreDifference(entries[0].scores, scores));
  const adjusted = holm(differences.map(({ p }) => p));
  return entries.map(({ label, spec, side, scores }, place) => {
    const difference = differences[place - 1];
    return {
      label,
      spec,
      members: side.members.map(({ name: _name, ...build }) => build),
      strategy: side.strategy,
      ...(scoreOf(scores) as Score),
      difference: place === 0 ? null : { change: difference.change, low: difference.low, high: difference.high },
      withinNoise: place === 0 || adjusted[place - 1] >= 0.05,
    };
  });
}

function printBest(study: Study<BestResult>): string {
  const { builds, yardstick, noun } = study;
  // Each member of a team has a line of his own.
  const rowOf = (place: string, side: Retested): string[] => {
    const label = side.label.replaceAll(' + ', ' +\n');
    return [place, label, percent(side.score), percentRange(side), standingInWords(side)];
  };
  const rows = [...builds.map((side, place) => rowOf(`${place + 1}`, side)), rowOf('Best entrant', yardstick)];
  const head = ['Pick', 'Side', 'Score', '95% interval', 'Beside pick 1'];
  const specs = builds.map(({ spec }, place) => `${place + 1}  --entrant ${shellWord(spec)}`);
  return paragraphs(
    tableSection(`Scores ${fieldInWords(study)}`, 'rlrrl', head, rows),
    section('To enter them', specs.join('\n')),
    dim(searchInWords(study, noun)),
  );
}

/** Sides in one plan. A tally's memory grows with the square of it. */
const GROUP_SIZE = 64;

const inGroups = <T>(all: readonly T[]): T[][] =>
  range(Math.ceil(all.length / GROUP_SIZE)).map((group) => all.slice(group * GROUP_SIZE, (group + 1) * GROUP_SIZE));

/** Plays any sides against one field. */
class FieldPlayer {
  /** The games in which a side has each seat, and with two seats meets each opponent in each. */
  readonly gamesInRound: number;
  /** Games are numbered on from group to group, so that no two share dice. */
  private nextGame = 0;

  constructor(
    private readonly game: LoadedGame,
    private readonly mode: AnyMode,
    private readonly casting: Casting,
    private readonly base: Plan,
    readonly opposition: readonly Unread[],
    example: Candidate,
  ) {
    const plan = this.planOf(this.cast([example]));
    // A unique trait spares some sides some opponents, so this is the most that a round takes.
    this.gamesInRound = scheduleOf({ ...plan, description: { ...plan.description, unique: undefined } }).cycle;
  }

  cast(candidates: readonly Candidate[]): Unread[] {
    const sides = candidates.map(({ members, strategy }) => {
      const draft = {
        members: members.map((build) => ({ fields: Object.entries(build) })),
        where: 'a side in the race',
      };
      return { ...this.casting.check(draft), strategy, against: false };
    });
    return nameField(this.game, this.mode, sides);
  }

  private planOf(sides: readonly Unread[]): Plan {
    const { game, mode, base } = this;
    const plan = { ...base, ...readFurtherKeys(mode, base.rules, [...sides, ...this.opposition], base.seats) };
    return { ...plan, ...describePlay(game, plan) };
  }

  /** Each side's scores over some new rounds. */
  async play(session: Session, sides: readonly Unread[], rounds: number, seed = this.base.seed): Promise<WinRecord[]> {
    const groups = inGroups(sides).map((candidates) => {
      const { unique } = this.base.description;
      const cycle = unique ? scheduleOf(this.planOf(candidates)).cycle : candidates.length * this.gamesInRound;
      const from = Math.ceil(this.nextGame / cycle) * cycle;
      this.nextGame = from + rounds * cycle;
      return { candidates, from, to: this.nextGame };
    });
    const scores = await session.map(groups, async ({ candidates, from, to }) => {
      const tally = new Tally({ ...this.planOf(candidates), seed, games: to });
      for await (const batch of session.batches(tally.plan, from, to)) tally.add(batch);
      return candidates.map((_, place) => tally.record([place]));
    });
    return scores.flat();
  }

  /** Candidates are cast a group at a time, since naming a field takes the square of its size. */
  race(session: Session, candidates: readonly Candidate[], rounds: number): Promise<WinRecord[]> {
    const sides = inGroups(candidates).flatMap((group) => this.cast(group));
    return this.play(session, sides, rounds);
  }
}
