import { range } from '../../api/dice.js';
import { groupBy } from '../../base/key-paths.js';
import { successiveHalving, THINNING } from '../../stats/successive-halving.js';
import type { Point } from './space.js';
import { joined, meetsTargets, missOf, type TargetSamples } from './target-samples.js';

/** Games from number `from` under one set of rules, with samples of them at each stop. All play on the same dice. */
export interface GameRange {
  readonly point: Point;
  readonly from: number;
  readonly stops: readonly number[];
}

/** Gives nothing for rules that the game refuses, or under which no game ends. */
export type PlayRanges = (ranges: readonly GameRange[]) => Promise<(TargetSamples[] | undefined)[]>;

export interface Evaluation {
  readonly point: Point;
  readonly level: number;
  readonly samples: TargetSamples;
  readonly miss: number;
}

const withoutRepeats = (points: readonly Point[]): Point[] => [...groupBy(points, String).values()].map(([one]) => one);

/** Thrown to end a stage of the search from wherever it has got to. */
export class OutOfGames extends Error {}

/** Plays sets of rules within a budget, and remembers them, so that no game is played twice. */
export class Evaluations {
  spent = 0;
  /** By point: an evaluation for each level played. A refused point has none. */
  private readonly byPoint = new Map<string, Evaluation[] | undefined>();

  constructor(
    private readonly play: PlayRanges,
    private readonly firstGames: number,
    public budget: number,
  ) {}

  get tried(): number {
    return [...this.byPoint.values()].filter(Boolean).length;
  }

  /** Each level multiplies the games by as much as a race divides its points. */
  gamesAt(level: number): number {
    return level < 0 ? 0 : this.firstGames * THINNING ** level;
  }

  /** The evaluation with the most games of each point played. */
  fullest(): Evaluation[] {
    return [...this.byPoint.values()].flatMap((levels) => levels?.at(-1) ?? []);
  }

  /** A point's evaluation with the most games so far, up to a level. */
  fullestOf(point: Point, level: number): Evaluation | undefined {
    return this.byPoint.get(String(point))?.findLast((each) => each.level <= level);
  }

  /** In the order given, without those that are refused or repeated. */
  async at(level: number, points: readonly Point[]): Promise<Evaluation[]> {
    const distinct = withoutRepeats(points);
    const ranges = distinct.flatMap((point): GameRange[] => {
      const played = this.byPoint.has(String(point)) ? this.byPoint.get(String(point))?.length : 0;
      if (played === undefined || played > level) return [];
      const stops = range(level + 1).map((each) => this.gamesAt(each));
      return [{ point, from: this.gamesAt(played - 1), stops: stops.slice(played) }];
    });
    if (ranges.reduce((sum, { from }) => sum + this.gamesAt(level) - from, this.spent) > this.budget) {
      throw new OutOfGames();
    }
    const atStops = await this.play(ranges);
    for (const [place, games] of ranges.entries()) this.record(games, atStops[place]);
    return distinct.flatMap((point) => this.fullestOf(point, level) ?? []);
  }

  /** Successive halving, with a stage at each level from the first to the last. The lowest ranks come first. */
  async race(
    points: readonly Point[],
    [first, last]: readonly [number, number],
    rank: (evaluation: Evaluation) => number,
  ): Promise<Evaluation[]> {
    const finalists = await successiveHalving(withoutRepeats(points), {
      stages: last - first + 1,
      fewest: 2,
      measure: async (running, stagesLeft) => {
        const level = last + 1 - stagesLeft;
        await this.at(level, running);
        return running.map((point) => this.fullestOf(point, level)).map((each) => each && rank(each));
      },
    });
    return finalists.flatMap((point) => this.fullestOf(point, last) ?? []);
  }

  /** Plays a point until it is clear whether it meets the targets, and gives its evaluation if it does. */
  async prove(point: Point): Promise<Evaluation | undefined> {
    for (let level = Math.max(0, (this.byPoint.get(String(point))?.length ?? 0) - 1); ; level++) {
      const [evaluation] = await this.at(level, [point]);
      const met = evaluation !== undefined && meetsTargets(evaluation.samples);
      if (met !== undefined) return met ? evaluation : undefined;
    }
  }

  private record({ point, from, stops }: GameRange, atStops: readonly TargetSamples[] | undefined): void {
    const earlier = this.byPoint.get(String(point)) ?? [];
    const later = atStops?.map((more, stop): Evaluation => {
      const samples = from === 0 ? more : joined(earlier[earlier.length - 1].samples, more);
      return { point, level: earlier.length + stop, samples, miss: missOf(samples) };
    });
    this.byPoint.set(String(point), later && [...earlier, ...later]);
    if (later !== undefined) this.spent += stops[stops.length - 1] - from;
  }
}
