const FIRST_BATCH = 16;
const FASTEST_GROWTH = 16;
const MOST_GAMES = 2 ** 17;
/** Rows times columns, which bounds a batch's memory where rows are wide. */
const MOST_CELLS = 2 ** 22;
const SHORTEST_MILLISECONDS = 60;
const LONGEST_MILLISECONDS = 2000;

/**
 * Sizes batches by the speed seen so far, since a game may take a microsecond or a second. They lengthen as a run goes
 * on, so that a short run shows progress and a long one makes few files. Sizes never affect results.
 */
export class BatchSizer {
  private readonly most: number;
  private size = FIRST_BATCH;
  private millisecondsPlayed = 0;

  constructor(
    columns: number,
    private readonly workers: number,
  ) {
    this.most = Math.min(MOST_GAMES, Math.ceil(MOST_CELLS / columns));
  }

  observe(games: number, milliseconds: number): void {
    this.millisecondsPlayed += milliseconds / this.workers;
    const aim = Math.min(LONGEST_MILLISECONDS, Math.max(SHORTEST_MILLISECONDS, this.millisecondsPlayed / 10));
    this.size = Math.ceil(Math.min(this.most, games * FASTEST_GROWTH, (games * aim) / milliseconds));
  }

  /** The last batches taper, so that the workers finish together. */
  next(remaining: number): number {
    const share = Math.ceil(Math.max(remaining / (2 * this.workers), this.size / 8));
    return Math.min(remaining, this.size, share);
  }
}
