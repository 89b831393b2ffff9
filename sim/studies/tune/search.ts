// The search for rules that meet the targets with the least change.
import { THINNING } from '../../stats/successive-halving.js';
import { type Evaluation, type Evaluations, OutOfGames } from './evaluations.js';
import { canReprice, pertinentMoves, reprice } from './repricing.js';
import { after, type KnobChange, type Point, type Space } from './space.js';
import { alike, missOf, noiseOf, shifted, type TargetSamples } from './target-samples.js';

interface SearchResult {
  /** The rules that meet the targets with the least change found, or else the nearest to meeting them. */
  readonly evaluation: Evaluation;
  readonly met: boolean;
  /** Whether the search ended because the games ran out. */
  readonly cutShort: boolean;
  /** Whether every set of rules with less change was tried. */
  readonly exhaustive: boolean;
}

/** With no more sets of rules than this, all are tried. */
const FEW = 250;
/** The rest of the budget is kept for making the change smaller. */
const SHARE_TO_DESCEND = 0.7;
/** A step that adds 1 to the change must cut the miss by about this share. It halves whenever no step does. */
const FIRST_PRICE = 0.1;
/** Keeps changes that do nothing out of the nearest rules. */
const LEAST_PRICE = 0.05;
/** The guessed miss for which it is still worth trying to do with one change less. */
const MARGINS_PER_CHANGE = 4;
/** Dead ends in a row, each with three times the games of the last, after which a search gives up. */
const PATIENCE = 3;
/** Levels by which the last round of a race is above the first. */
const ROUNDS = 2;
/** For a guess at a budget: the sets of rules that are played until sure, and a cap for a figure with no interval yet. */
const [CLOSE_LOOKS, MOST_NOISE] = [8, 1e4];

/**
 * About how many games a search takes: a first look at every set of rules, or at every move of a few steps, and enough
 * at the nearest few to see a margin. It goes by how noisy the rules in force were.
 */
export function gamesToSearch(space: Space, evaluations: Evaluations): number {
  const home = evaluations.fullestOf(space.home, Infinity) as Evaluation;
  const toSeeMargin = evaluations.gamesAt(home.level) * Math.min(noiseOf(home.samples) ** 2, MOST_NOISE);
  const looks = space.size <= FEW ? space.size : 2 * PATIENCE * space.movesFrom(space.home).length;
  return toSeeMargin * (looks / THINNING + CLOSE_LOOKS);
}

/** Searches for rules that meet the targets with the least change. The budget must cover playing those in force. */
export const searchRules = (space: Space, evaluations: Evaluations): Promise<SearchResult> =>
  new Search(space, evaluations).run();

class Search {
  /** Where the descent has stood. It never steps back onto its path. */
  private readonly path: Point[];
  private best: Evaluation | undefined;
  private level = 0;

  constructor(
    private readonly space: Space,
    private readonly evaluations: Evaluations,
  ) {
    this.path = [space.home];
  }

  async run(): Promise<SearchResult> {
    const { space, evaluations } = this;
    const { budget } = evaluations;
    const [home] = await evaluations.at(0, [space.home]);
    const few = space.size <= FEW && space.size * evaluations.gamesAt(ROUNDS) <= budget;
    evaluations.budget = budget * (few ? 1 : SHARE_TO_DESCEND);
    let finished = await within(() => (few ? this.tryAll() : this.descend(canReprice(space, home.samples))));
    evaluations.budget = budget;
    if (!few && this.best === undefined && !finished) finished = await within(() => this.descend());
    if (!few && this.best !== undefined) finished = await within(() => this.trim());
    const evaluation = this.best ?? this.nearest();
    return { evaluation, met: this.best !== undefined, cutShort: !finished, exhaustive: few && finished };
  }

  private async tryAll(): Promise<void> {
    const points = this.space.everyPoint();
    if (await this.takeLeast(points)) return;
    await this.evaluations.race(points, [0, 2 * ROUNDS], this.rankAt(LEAST_PRICE));
  }

  /** Steps towards the targets, by the move or the few moves that help most for what they change. */
  private async descend(repricesFirst = false): Promise<void> {
    if (repricesFirst) for await (const { point } of reprice(this.space, this.evaluations)) this.path.push(point);
    for (let deadEnds = 0, price = FIRST_PRICE; deadEnds < PATIENCE; ) {
      const point = this.path[this.path.length - 1];
      if (await this.takeLeast([point])) return;
      const rank = this.rankAt(price);
      const moves = deadEnds === 0 ? this.pertinentFrom(point) : this.space.movesFrom(point);
      const singles = moves.map((move) => after(point, move));
      const leaders = await this.evaluations.race(singles, [this.level, this.level + 1], rank);
      const several = await this.guesses(point, rank);
      const entries = [...leaders.slice(0, 6), ...several].map((each) => each.point);
      const finalists = await this.evaluations.race(entries, [this.level + 1, this.level + ROUNDS], rank);
      const [here] = await this.evaluations.at(this.level + ROUNDS, [point]);
      if (await this.takeLeast(finalists.map((each) => each.point))) return;
      const [step] = finalists.filter((each) => !this.path.some((past) => String(past) === String(each.point)));
      if (step !== undefined && rank(step) < rank(here)) {
        this.path.push(step.point);
        deadEnds = 0;
      } else [deadEnds, price, this.level] = [deadEnds + 1, price / 2, this.level + 1];
    }
  }

  /** Undoes whatever the targets can do without, then tries to swap changes for fewer or smaller ones. */
  private async trim(): Promise<void> {
    const { space } = this;
    for (;;) {
      const { point } = this.best as Evaluation;
      if (await this.takeLeast(space.retreatsFrom(point).map((move) => after(point, move)))) continue;
      if (space.changedKnobs(point).length === 0) return;
      const isLess = (other: Point): boolean => space.changeOf(other) < space.changeOf(point);
      const rank = (guess: Guess): number => guess.miss + MARGINS_PER_CHANGE * space.changeOf(guess.point);
      const singles = this.pertinentFrom(point).map((move) => after(point, move));
      await this.evaluations.race(singles, [this.level, this.level + 1], rank);
      const swaps = (await this.guesses(point, rank, isLess)).map((guess) => guess.point);
      if (!(await this.takeLeast(swaps))) return;
    }
  }

  private pertinentFrom(point: Point): KnobChange[] {
    return pertinentMoves(this.space, this.evaluations.fullestOf(point, Infinity) as Evaluation);
  }

  /** Takes the point with the least change that is proved to meet the targets, if any is. */
  private async takeLeast(points: readonly Point[]): Promise<boolean> {
    for (const point of points.toSorted((a, b) => this.space.changeOf(a) - this.space.changeOf(b))) {
      const evaluation = await this.evaluations.prove(point);
      if (evaluation === undefined) continue;
      this.best = evaluation;
      return true;
    }
    return false;
  }

  private async guesses(point: Point, rank: Rank, wanted?: (point: Point) => boolean): Promise<Guess[]> {
    const [here] = await this.evaluations.at(this.level + ROUNDS, [point]);
    const effects: Effect[] = [];
    for (const move of this.space.movesFrom(point)) effects.push(...(await this.effectOf(point, move, here.level)));
    return combinations(point, here.samples, effects, rank, wanted);
  }

  /** From as many games as the move has been given. */
  private async effectOf(point: Point, move: KnobChange, mostLevel: number): Promise<Effect[]> {
    const moved = this.evaluations.fullestOf(after(point, move), mostLevel);
    if (moved === undefined) return [];
    const [before] = await this.evaluations.at(moved.level, [point]);
    return [{ move, before: before.samples, after: moved.samples }];
  }

  /** The 1 keeps a price on change where the miss is nothing. */
  private rankAt(price: number): Rank {
    return ({ miss, point }) => (1 + miss) * (1 + price) ** this.space.changeOf(point);
  }

  /** Noise counts against a point, since a low miss in few games may be luck. */
  private nearest(): Evaluation {
    const rank = this.rankAt(LEAST_PRICE);
    const doubted = ({ point, miss, samples }: Evaluation): number => rank({ point, miss: miss + noiseOf(samples) });
    return this.evaluations.fullest().reduce((a, b) => (doubted(b) < doubted(a) ? b : a));
  }
}

/** Whether the work finished before the games ran out. */
function within(work: () => Promise<void>): Promise<boolean> {
  return work().then(
    () => true,
    (error: unknown) => (error instanceof OutOfGames ? false : Promise.reject(error)),
  );
}

/** What one move did, on the same dice with and without it. */
interface Effect {
  readonly move: KnobChange;
  readonly before: TargetSamples;
  readonly after: TargetSamples;
}

interface Guess {
  readonly point: Point;
  readonly miss: number;
}

/** Lower is better. */
type Rank = (guess: Guess) => number;

interface Branch extends Guess {
  readonly samples: TargetSamples;
  readonly knobs: readonly number[];
}

const MOST_MOVES = 3;
const BEAM = 24;
const KEPT_OF_EACH_SIZE = 6;

/**
 * The most promising ways to make several moves at once, if their effects add up. This finds moves that only help
 * together, such as harder hits with a later finish. Lower ranks are better.
 */
function combinations(
  point: Point,
  samples: TargetSamples,
  effects: readonly Effect[],
  rank: Rank,
  wanted: (point: Point) => boolean = () => true,
): Guess[] {
  const usable = effects.filter((effect) => alike(samples, effect.before) && alike(samples, effect.after));
  const found: Guess[] = [];
  let beam: Branch[] = [{ point, samples, miss: missOf(samples), knobs: [] }];
  for (let moves = 1; moves <= MOST_MOVES; moves++) {
    const grown = new Map<string, Branch & { readonly rank: number }>();
    for (const branch of beam) {
      for (const effect of usable) {
        const next = after(branch.point, effect.move);
        if (branch.knobs.includes(effect.move.knob) || grown.has(String(next))) continue;
        const guess = shifted(branch.samples, effect.before, effect.after);
        const [miss, knobs] = [missOf(guess), [...branch.knobs, effect.move.knob]];
        grown.set(String(next), { point: next, samples: guess, miss, knobs, rank: rank({ point: next, miss }) });
      }
    }
    const ranked = [...grown.values()].sort((a, b) => a.rank - b.rank);
    if (moves > 1) found.push(...ranked.filter((guess) => wanted(guess.point)).slice(0, KEPT_OF_EACH_SIZE));
    // A first move may be bad alone, so more of those go on.
    beam = ranked.slice(0, moves === 1 ? 4 * BEAM : BEAM);
  }
  return found;
}
