// Plays a game a little before training, to see what there is to read, whom to learn from and what goes with winning.
import type { AnyStrategy } from '../api/contract.js';
import { deepCopy } from '../api/deep-copy.js';
import { pickOne, range } from '../api/dice.js';
import { InputError, orNothing } from '../base/errors.js';
import { scoreIn } from '../engine/play.js';
import { Arena, chanceOf, leadOf, type Venue, WatchingTable } from './arena.js';
import type { Sample } from './columns.js';
import { type Course, LAYERS, type Progress, usualPractice } from './course.js';
import type { Network } from './network.js';
import { type Parameters, parametersOf } from './parameters.js';
import { playerOf } from './player.js';
import { survey } from './survey.js';

export interface Brief {
  readonly seed: number;
  readonly effort: number;
  /** Whether it may use none of the game's own strategies. */
  readonly unaided: boolean;
  /** The network to start from. */
  readonly earlier?: Network | undefined;
}

/** The sample is of many games, since much that matters, such as the builds, is the same all through one. */
const SAMPLE = { decisions: 4000, values: 1_500_000, fewest: 300, games: 400, mostGames: 20_000, steps: 2_000_000 };

interface Scouted {
  readonly samples: Sample[];
  readonly decisionsInAGame: number;
  readonly sharesOneWin: boolean;
  readonly progress: Progress | undefined;
}

export function planCourse(venue: Venue, rules: unknown, brief: Brief): { course: Course; parameters: Parameters } {
  const { seed, effort, unaided, earlier } = brief;
  const sparring = unaided ? [] : bestFirst(venue, seed);
  const guides = sparring.map((name) => venue.strategies.get(name) as AnyStrategy).slice(0, 1);
  const former = earlier && viewing(venue, playerOf(earlier, venue.game.hints));
  const imitates = guides.length > 0 && (former === undefined || isOutplayed(venue, former, guides[0], seed));
  if (former !== undefined) guides.push(former);
  const { samples, decisionsInAGame, sharesOneWin, progress } = scout(venue, guides, !unaided, seed);
  const surveyed = survey(samples, { seats: venue.seats, alike: venue.alike, names: venue.idleNames });
  const shape = { inputs: surveyed.inputs, trunk: (earlier ?? LAYERS).trunk, head: (earlier ?? LAYERS).head };
  const parameters = parametersOf(shape, surveyed, rules, seed, earlier);
  const mixes = samples.some((sample) => sample.mixes);
  const course = {
    shape,
    stretches: parameters.stretches,
    parameters: parameters.values.length,
    links: parameters.links.length / 4,
    seed,
    decisions: Math.ceil(effort * usualPractice(surveyed.inputs, decisionsInAGame)),
    decisionsInAGame,
    hasSecrets: venue.game.view !== undefined,
    opposed: venue.seats === 2 && sharesOneWin && !mixes,
    isExploitable: venue.seats === 2 && venue.alike && sharesOneWin && mixes,
    progress,
    sparring,
    imitates,
  };
  return { course, parameters };
}

export function viewing({ game: { view } }: Venue, player: AnyStrategy): AnyStrategy {
  return view === undefined
    ? player
    : { choose: (state, options, me) => player.choose(view(state, me.seat), options, me) };
}

const TRYOUT = { games: 300, steps: 100_000 };
/** In standard errors: how clearly another strategy must beat the default to take its place as the teacher. */
const CLEARLY = 2.5;

/** The game's own strategies. With `random` alone there are none to learn from. */
function bestFirst(venue: Venue, seed: number): string[] {
  const names = [...venue.strategies.keys()];
  if (names.length < 2) return names;
  const arena = new Arena(venue, seed);
  const games = tryoutGames(arena);
  const scores = names.map((name) => arena.scoreOf(venue.strategies.get(name), 0, games) / games);
  const best = scores.indexOf(Math.max(...scores));
  return scores[best] - scores[0] > CLEARLY * Math.sqrt(0.5 / games)
    ? [names[best], ...names.toSpliced(best, 1)]
    : names;
}

/** Whether an edit to the rules has left an earlier player behind a written strategy. */
function isOutplayed(venue: Venue, former: AnyStrategy, best: AnyStrategy, seed: number): boolean {
  const arena = new Arena(venue.alike ? { ...venue, usual: venue.usual.map(() => best) } : venue, seed);
  const games = tryoutGames(arena);
  return (arena.scoreOf(best, 0, games) - arena.scoreOf(former, 0, games)) / games > CLEARLY * Math.sqrt(0.5 / games);
}

function tryoutGames(arena: Arena): number {
  arena.scoreOf(undefined, 0, 1);
  return Math.min(TRYOUT.games, Math.ceil(TRYOUT.steps / arena.steps));
}

function sizeOf(value: unknown, met = new Set<unknown>()): number {
  if (typeof value !== 'object' || value === null || met.size === met.add(value).size) return 1;
  const parts = value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value);
  return parts.reduce<number>((size, part) => size + sizeOf(part, met), 1);
}

/** Plays partly as the guides would and partly at random, so as to meet both good positions and odd ones. */
function scout(venue: Venue, guides: readonly AnyStrategy[], isAided: boolean, seed: number): Scouted {
  const { game } = venue;
  const table = new WatchingTable(seed, venue.seats, venue.stepLimit);
  const arena = new Arena(venue, seed, table);
  const measures = candidateMeasures(venue);
  const samples: Sample[] = [];
  let [decisions, steps, share, wanted, number] = [0, 0, 0, SAMPLE.decisions, 0];
  let [largest, sharesOneWin] = [1, true];
  const scoutWith = (guide: AnyStrategy | undefined, whim: number): AnyStrategy => ({
    choose(state, options, me) {
      if (options.length === 1) return options[0];
      const { seat, dice } = me;
      if (chanceOf(decisions++, 9) < share || decisions === 1) {
        const view = game.view === undefined ? state : game.view(state, seat);
        const hints = game.hints?.view?.(view as never, seat);
        const optionHints = options.map((option) => deepCopy(game.hints?.option?.(view as never, option, seat)));
        samples.push(
          deepCopy({ view, seat, options, hints, optionHints, mixes: table.isHidden || game.view !== undefined }),
        );
        if (samples.length % 64 === 1) largest = Math.max(largest, sizeOf(samples.at(-1)));
        for (const measure of measures) measure.checkMidGame(state, seat);
      }
      return guide === undefined || dice.roll(100) <= whim ? pickOne(dice, options) : guide.choose(state, options, me);
    },
  });
  for (; (samples.length < wanted || number < 10) && number < SAMPLE.mostGames && steps < SAMPLE.steps; number++) {
    const whim = [2, 10, 30, 100][Math.floor(4 * chanceOf(number, 7))];
    const guide = guides[number % guides.length];
    const outcome = arena.play(number, (seat, usual) =>
      scoutWith(!venue.alike && seat > 0 && isAided ? usual : guide, whim),
    );
    for (const measure of measures) measure.note(arena.state, (seat) => scoreIn(outcome, seat));
    if (outcome !== undefined) sharesOneWin &&= outcome.top.length === 1 || outcome.drawn === true;
    steps += arena.steps;
    wanted = Math.max(SAMPLE.fewest, Math.min(SAMPLE.decisions, SAMPLE.values / largest));
    const games = Math.min(SAMPLE.games, (0.5 * SAMPLE.steps * (number + 1)) / steps);
    share = Math.min(1, wanted / games / Math.max(1, decisions / (number + 1)));
  }
  if (samples.length === 0)
    throw new InputError(`nobody had a choice to make in ${number.toLocaleString('en-GB')} games`);
  const [best] = measures.flatMap((measure) => measure.result() ?? []).sort((a, b) => b.strength - a.strength);
  return { samples, decisionsInAGame: Math.max(1, decisions / number), sharesOneWin, progress: best?.progress };
}

function candidateMeasures(venue: Venue): Candidate[] {
  const { hints, seatMeasures = {} } = venue.game;
  if (hints?.progress !== undefined) return [new Candidate(venue, undefined)];
  return Object.keys(seatMeasures).flatMap((name) => ('flag' in seatMeasures[name] ? [] : new Candidate(venue, name)));
}

/** How closely a lead must go with the score, as a correlation, for a measure to be taken as progress. */
const GOES_WITH_WINNING = 0.6;

/** A measure that may tell who is ahead. */
class Candidate {
  private readonly lead: ReturnType<typeof leadOf>;
  private readonly pairs: [lead: number, score: number][] = [];
  private isReadable = true;

  constructor(
    private readonly venue: Venue,
    private readonly measure: string | undefined,
  ) {
    this.lead = leadOf(venue, { measure, scale: 1 });
  }

  /** A measure is written for the final state, and may fail on any other. */
  checkMidGame(state: unknown, seat: number): void {
    if (this.measure !== undefined) this.isReadable &&= orNothing(() => this.lead(state, seat)) !== undefined;
  }

  note(state: unknown, scoreOf: (seat: number) => number): void {
    for (const seat of range(this.venue.seats)) this.pairs.push([this.lead(state, seat), scoreOf(seat)]);
  }

  result(): { progress: Progress; strength: number } | undefined {
    const { pairs, measure } = this;
    const meanOf = (of: (lead: number, score: number) => number): number =>
      pairs.reduce((sum, pair) => sum + of(...pair), 0) / pairs.length;
    const [lead, score] = [meanOf((each) => each), meanOf((_, each) => each)];
    const [spread, scoreSpread] = [meanOf((each) => (each - lead) ** 2), meanOf((_, each) => (each - score) ** 2)].map(
      Math.sqrt,
    );
    const correlation = meanOf((a, b) => (a - lead) * (b - score)) / spread / scoreSpread;
    if (!(spread > 0) || !this.isReadable) return undefined;
    if (measure === undefined) return { progress: { scale: 0.5 / spread }, strength: 1 };
    const strength = Math.abs(correlation);
    return strength >= GOES_WITH_WINNING
      ? { progress: { measure, scale: (0.5 * Math.sign(correlation)) / spread }, strength }
      : undefined;
  }
}
