import { stringify } from 'yaml';
import { differences, isMapValue } from '../base/key-paths.js';
import type { PlayRequest } from '../plan/plan.js';
import { loadGame } from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';

/** A file for `--rules` that holds only what differs from the game's defaults. */
export async function rulesFile(request: Pick<PlayRequest, 'game' | 'rules' | 'set'>): Promise<string> {
  const game = await loadGame(request.game);
  const changed = overlayBetween(resolveRules(game).rules, resolveRules(game, request).rules);
  return stringify({ game: game.name, ...(changed as object) });
}

/** Maps merge, so only their changed keys are kept. A list replaces, so it is kept whole. */
function overlayBetween(before: unknown, after: unknown): unknown {
  if (!isMapValue(before) || !isMapValue(after)) return after;
  const keys = Object.keys(after).filter((key) => differences({ key: before[key] }, { key: after[key] }).length > 0);
  return Object.fromEntries(keys.map((key) => [key, overlayBetween(before[key], after[key])]));
}
