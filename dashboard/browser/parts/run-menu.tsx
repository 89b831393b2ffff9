// Picking one of the stored runs.
import { createContext, type VNode } from 'preact';
import { groupBy } from '../../../sim/base/key-paths.js';
import { withCommas } from '../../../sim/base/numbers.js';
import { extentNote } from '../../../sim/runs/run-extent.js';
import type { SoundRun } from '../api.js';
import { dateAndTime } from '../words.js';
import { type FieldProps, Select, type SelectOption } from './fields.js';

/** The run being looked at. An exported page has none. */
export const ChosenRun = createContext<SoundRun | undefined>(undefined);

/** What to call each run, by its id. Runs of one name are numbered from the oldest, and dated. */
export function runNames(runs: readonly SoundRun[]): Map<string, string> {
  const groups = [...groupBy(runs.toReversed(), ({ run, name }) => name ?? run)];
  return new Map(
    groups.flatMap(([name, alike]) =>
      alike.map(
        ({ run, created }, place) =>
          [run, alike.length === 1 ? name : `${name} (${place + 1}, ${dateAndTime(created)})`] as const,
      ),
    ),
  );
}

export function runChoices(runs: readonly SoundRun[]): SelectOption[] {
  const names = runNames(runs);
  return runs.map((summary) => {
    const { run, game, mode, games, ruleChanges } = summary;
    const notes = [
      summary.seats > 2 ? `${summary.seats} seats` : '',
      extentNote(summary),
      ruleChanges > 0 ? 'changed rules' : '',
    ].filter(Boolean);
    return [run, [names.get(run), `${game} ${mode}`, withCommas(games), ...notes].join(' · ')];
  });
}

/** An address may give a run by its name, or by the start of its id, as the command line does. */
export function findListed(runs: readonly SoundRun[], reference: string): SoundRun | undefined {
  return (
    runs.find(({ run, name }) => run === reference || name === reference) ??
    runs.find(({ run }) => reference !== '' && run.startsWith(reference))
  );
}

/** The latest run that has something to show: a finished one if there is any. */
export function latestOf(runs: readonly SoundRun[]): SoundRun | undefined {
  return runs.find(({ games, playing }) => games > 0 && !playing) ?? runs.find(({ games }) => games > 0);
}

export function RunSelect({
  runs,
  value,
  ...field
}: FieldProps<string> & { runs: readonly SoundRun[]; none?: string | undefined }): VNode {
  return <Select {...field} value={findListed(runs, value)?.run ?? value} choices={runChoices(runs)} />;
}
