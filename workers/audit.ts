import { RunError } from '../sim/base/errors.js';
import type { Plugin } from '../sim/plugins/plugin.js';
import { type Batch, sameCell } from '../sim/results/columns.js';
import { recordedDifference } from '../sim/results/recorded.js';
import { GameFailure } from './play-batch.js';

const GAMES_AT_FIRST = 30;
/** Code that a pool has not met before has up to this many more games played again, if that is quick. */
const FOR_NEW_CODE = { games: 1000, milliseconds: 250 };
const SHARE_OF_THE_REST = 1 / 256;

/**
 * Catches plugins whose games depend on more than their dice. The last few games of a batch are played again in another
 * thread, which has its own copy of the code, has played other games before, and keeps another time.
 */
export class Audit {
  private owed = GAMES_AT_FIRST;
  private started = false;
  /** How many of the further games for new code have been owed so far. */
  private further: number;

  /** `met` has the hashes of the plugins that earlier plans had. */
  constructor(
    private readonly plugins: readonly Plugin[],
    met = new Set<string>(),
  ) {
    this.further = plugins.every(({ hash }) => met.has(hash)) ? FOR_NEW_CODE.games : 0;
    for (const { hash } of plugins) met.add(hash);
  }

  /** Takes note of how long some games took. */
  observe(games: number, milliseconds: number): void {
    const quick = Math.min(FOR_NEW_CODE.games, (games / milliseconds) * FOR_NEW_CODE.milliseconds);
    this.owed += Math.max(0, quick - this.further);
    this.further = Math.max(quick, this.further);
  }

  /** How many of the next batch's games to play again. */
  take(count: number): number {
    if (this.plugins.length === 0) return 0;
    this.owed += count * SHARE_OF_THE_REST;
    // Leaving out the very first game gives the second thread another past from the start.
    const taken = Math.min(Math.floor(this.owed), this.started ? count : Math.max(1, count - 1));
    this.started = true;
    this.owed -= taken;
    return taken;
  }

  async compare(batch: Batch, playedAgain: Promise<Batch>): Promise<void> {
    const again = await playedAgain.catch((error: unknown) => {
      throw error instanceof GameFailure
        ? this.notReproducible(error.game, `only once did it fail (${error.reason})`)
        : error;
    });
    for (let row = 0; row < again.count; row++) {
      const game = again.first + row;
      for (const [name, values] of Object.entries(batch.columns)) {
        const [first, second] = [values[game - batch.first], again.columns[name][row]];
        if (!sameCell(first, second)) throw this.notReproducible(game, `its ${name} was ${first} and then ${second}`);
      }
      const differing = recordedDifference(game, batch, again);
      if (differing !== undefined) throw this.notReproducible(game, `its ${differing} differed`);
    }
  }

  private notReproducible(game: number, difference: string): RunError {
    const files = this.plugins.map(({ file }) => file).join(' or ');
    return new RunError(
      `${files} is not reproducible: game ${game} was played twice with the same dice, and ${difference}; ` +
        'look for the clock, other random numbers, or a variable kept from one game to the next',
    );
  }
}
