import { type Command, Option } from 'commander';
import { parsePrecision } from '../plan/precision-text.js';
import { once } from './flags.js';

export interface PrecisionFlags {
  /** A half-width, as a share. */
  readonly precision?: number;
}

/** Adds `--precision` to a command that has `--games`. `what` is the intervals that it is about. */
export function addPrecisionFlag(command: Command, what = "every entrant's 95% interval"): Command {
  return command.addOption(
    new Option('--precision <percent>', `in place of --games: play until ${what} is within ± this, such as 0.5%`)
      .argParser(once('--precision', (text) => parsePrecision('--precision', text)))
      .conflicts('games'),
  );
}
