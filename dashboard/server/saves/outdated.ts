// What can still be done with a run that was played before its files were last saved.
import { basename } from 'node:path';
import type { Plan } from '../../../sim/plan/plan.js';
import { listedUpTo } from '../../../sim/reports/format.js';
import { counterpartOf, type Edition, hasGame } from './edition.js';
import { strayValues } from './merge-rules.js';

/** Why an edition cannot play a run's games, if it has other code. The copy that the run keeps is never run. */
export function codeFault({ game, versions }: Pick<Plan, 'game' | 'versions'>, edition: Edition): string | undefined {
  const lacking = versions.plugins?.find(({ hash }) => !edition.plugins.some((each) => each.hash === hash));
  if (lacking === undefined) return undefined;
  const file = basename(lacking.file);
  if (counterpartOf(lacking, game, edition) === undefined)
    return `this run needs ${file}, which the dashboard was not given; start it again with --plugin and that file`;
  if (!hasGame(edition, game)) return `this run is of "${game}", and the game in ${file} now has another name`;
  return `this run was played with an earlier ${file}, which the dashboard no longer plays; run it again with your saved files`;
}

/** A note for the pages of a run of one of the edition's games, if its files have changed since. */
export function outdatedNote(plan: Plan, edition: Edition): string | null {
  const { game, versions } = plan;
  if (!hasGame(edition, game)) return null;
  const changed = (versions.plugins ?? []).filter((played) => {
    const now = counterpartOf(played, game, edition);
    return now !== undefined && now.hash !== played.hash;
  });
  if (changed.length > 0) {
    const files = listedUpTo(
      2,
      changed.map(({ file }) => basename(file)),
    );
    return (
      `This run was played with an earlier ${files}. Its figures stand, but the dashboard plays only your files as ` +
      'they are now, so it cannot replay these games or try changes on them.'
    );
  }
  const defaults = edition.own.find(({ name }) => name === game)?.defaults;
  const moved = defaults === undefined ? [] : strayValues(plan, defaults);
  if (moved.length === 0) return null;
  const keys = listedUpTo(3, [...new Set(moved.map(({ key }) => key))]);
  return `This run does not have what you saved for ${keys}. It and whatever you try on it keep their own values.`;
}
