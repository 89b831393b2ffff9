const MOST_KEPT = 256;

/** An even sample of the states whose key had been seen before: those that the solver takes on trust. */
export class Twins {
  private states: unknown[] = [];
  private gap = 1;
  private untilNext = 1;

  offer(state: unknown): void {
    if (--this.untilNext === 0) this.keep(state);
  }

  /** Gives the sample, and starts another. */
  take(): unknown[] {
    this.gap = 1;
    this.untilNext = 1;
    return this.states.splice(0);
  }

  private keep(state: unknown): void {
    if (this.states.push(state) > MOST_KEPT) {
      this.states = this.states.filter((_, place) => place % 2 === 0);
      // An odd gap does not fall into step with the paths of a position.
      this.gap = 2 * this.gap + 1;
    }
    this.untilNext = this.gap;
  }
}
