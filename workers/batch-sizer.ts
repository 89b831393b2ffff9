const FIRST_BATCH = 16;
const FASTEST_GROWTH = 16;
/** Long enough to outweigh the messages, and short enough for progress to be smooth. */
const AIM_MILLISECONDS = 100;
/** Rows times columns, which bounds a batch's memory. */
const MOST_CELLS = 2 ** 21;

/** Sizes batches by the speed seen so far, since a game may take a microsecond or a second. Sizes never affect results. */
export class BatchSizer {
  private readonly most: number;
  private size = FIRST_BATCH;

  constructor(
    columns: number,
    private readonly workers: number,
  ) {
    this.most = MOST_CELLS / columns;
  }

  observe(games: number, milliseconds: number): void {
    this.size = Math.ceil(Math.min(this.most, games * FASTEST_GROWTH, (games * AIM_MILLISECONDS) / milliseconds));
  }

  /** The last batches taper, so that the workers finish together. */
  next(remaining: number): number {
    const share = Math.ceil(Math.max(remaining / (2 * this.workers), this.size / 8));
    return Math.min(remaining, this.size, share);
  }
}
