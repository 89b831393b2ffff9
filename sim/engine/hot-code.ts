let copiesMade = 0;

/**
 * One copy of the engine's hottest functions. V8 compiles a function for all that it has ever been called with, and
 * treats a closure's variables as constants only while it is the sole closure of its text. So a plan with a copy to
 * itself has its rules and strategy folded into the machine code, whatever else the thread plays.
 */
export class HotCode {
  private readonly number = ++copiesMade;
  private readonly bySource = new Map<string, unknown>();

  /** This copy's version of a function, or of a function's text. It must use no variable from outside itself. */
  of<Maker>(maker: Maker | string): Maker {
    const source = `${maker}`;
    // The comment keeps V8 from knowing the text again.
    if (!this.bySource.has(source)) this.bySource.set(source, new Function(`return ${source}; // ${this.number}`)());
    return this.bySource.get(source) as Maker;
  }
}
