import { range } from '../../api/dice.js';
import type { Point } from './space.js';
import { joined, meetsTargets, missOf, type TargetSamples } from './target-samples.js';

/** Games from number `from` under one set of rules, with a reading of them at each stop. All play on the same dice. */
export interface GameRange {
  readonly point: Point;
  readonly from: number;
  readonly stops: readonly number[];
}

/** Gives nothing for rules that the game refuses, or under which no game ends. */
type PlayRanges = (stints: readonly GameRange[]) => Promise<(TargetSamples[] | undefined)[]>;

export interface Evaluation {
  readonly point: Point;
  readonly level: number;
  readonly reading: TargetSamples;
  readonly miss: number;
}

/** Each level has this many times the games of the one before. */
export const GROWTH = 3;

/** Thrown to end a stage of the search from wherever it has got to. */
export class OutOfGames extends Error {}

/** Plays sets of rules within a budget, and remembers them, so that no game is played twice. */
export class Evaluations {
  spent = 0;
  /** By point: a trial for each level played. A refused point has none. */
  private readonly ledger = new Map<string, Evaluation[] | undefined>();

  constructor(
    private readonly play: PlayRanges,
    private readonly firstGames: number,
    public budget: number,
  ) {}

  get tried(): number {
    return [...this.ledger.values()].filter(Boolean).length;
  }

  gamesAt(level: number): number {
    return level < 0 ? 0 : this.firstGames * GROWTH ** level;
  }

  /** The trial with the most games of each point played. */
  fullest(): Evaluation[] {
    return [...this.ledger.values()].flatMap((levels) => levels?.at(-1) ?? []);
  }

  /** A point's trial with the most games so far, up to a level. */
  fullestOf(point: Point, level: number): Evaluation | undefined {
    return this.ledger
      .get(String(point))
      ?.slice(0, level + 1)
      .at(-1);
  }

  /** In the order given, without those that are refused or repeated. */
  async at(level: number, points: readonly Point[]): Promise<Evaluation[]> {
    const distinct = [...new Map(points.map((point) => [String(point), point])).values()];
    const stints = distinct.flatMap((point): GameRange[] => {
      const played = this.ledger.has(String(point)) ? this.ledger.get(String(point))?.length : 0;
      if (played === undefined || played > level) return [];
      const stops = range(level + 1).map((each) => this.gamesAt(each));
      return [{ point, from: this.gamesAt(played - 1), stops: stops.slice(played) }];
    });
    if (stints.reduce((sum, { from }) => sum + this.gamesAt(level) - from, this.spent) > this.budget) {
      throw new OutOfGames();
    }
    const readings = await this.play(stints);
    for (const [place, stint] of stints.entries()) this.record(stint, readings[place]);
    return distinct.flatMap((point) => this.fullestOf(point, level) ?? []);
  }

  /** Successive halving: each level keeps the best third, up to the last. The best come first. */
  async race(
    points: readonly Point[],
    [first, last]: readonly [number, number],
    rank: (trial: Evaluation) => number,
  ): Promise<Evaluation[]> {
    let running = points;
    for (let level = Math.max(0, first); ; level++) {
      const ranked = (await this.at(level, running)).sort((a, b) => rank(a) - rank(b));
      if (level >= last) return ranked;
      running = ranked.slice(0, Math.max(2, Math.ceil(ranked.length / GROWTH))).map(({ point }) => point);
    }
  }

  /** Plays a point until it is clear whether it meets the targets, and gives its trial if it does. */
  async prove(point: Point): Promise<Evaluation | undefined> {
    for (let level = Math.max(0, (this.ledger.get(String(point))?.length ?? 0) - 1); ; level++) {
      const [trial] = await this.at(level, [point]);
      const met = trial !== undefined && meetsTargets(trial.reading);
      if (met !== undefined) return met ? trial : undefined;
    }
  }

  private record({ point, from, stops }: GameRange, readings: readonly TargetSamples[] | undefined): void {
    const earlier = this.ledger.get(String(point)) ?? [];
    const later = readings?.map((more, stop): Evaluation => {
      const reading = from === 0 ? more : joined(earlier[earlier.length - 1].reading, more);
      return { point, level: earlier.length + stop, reading, miss: missOf(reading) };
    });
    this.ledger.set(String(point), later && [...earlier, ...later]);
    if (later !== undefined) this.spent += stops[stops.length - 1] - from;
  }
}
