import { stringify } from 'yaml';
import { type ListInForce, recastLists, wholeRules } from '../base/card-lists.js';
import { differences, isMapValue } from '../base/key-paths.js';
import type { PlayRequest, RuleChange } from '../plan/plan.js';
import { loadGame } from '../plan/registry.js';
import { type Origin, type RuleValue, resolveRules, withOrigins } from '../plan/rules.js';
import type { GameEntry } from './games.js';

export { type RulesTable, tablesIn } from '../files/sheets/table-shapes.js';

export type RulesRequest = Pick<PlayRequest, 'game' | 'rules' | 'set'>;

/** What `sim rules --json` prints. */
export interface RulesSheet extends Pick<GameEntry, 'title' | 'credit' | 'caveat' | 'variants'> {
  readonly game: string;
  readonly rules: unknown;
  /** The tables that come from sheets. */
  readonly cardLists?: readonly ListInForce[];
  readonly values: readonly RuleValue[];
  readonly changes: readonly (RuleChange & { readonly source: string })[];
}

export async function rulesSheet(request: RulesRequest): Promise<RulesSheet> {
  const game = await loadGame(request.game);
  const { rules, changes, cardLists, sourceOf } = resolveRules(game, request);
  return {
    game: game.name,
    title: game.title,
    credit: game.credit ?? null,
    caveat: game.caveat ?? null,
    rules,
    ...(cardLists.length > 0 && { cardLists }),
    values: withOrigins(rules, game.rules.stated ?? [], changes),
    changes: changes.map((change) => ({ ...change, source: sourceOf(change.key) })),
    variants: Object.keys(game.rules.variants ?? {}),
  };
}

const ORIGINS: readonly Origin[] = ['changed', 'stated', 'ours'];

/** Whose the values of one row are: `ours`, or for a mixed row `result stated; the rest ours`. */
export function originOf(cells: readonly RuleValue[]): string {
  const present = ORIGINS.filter((origin) => cells.some((cell) => cell.origin === origin));
  if (present.length <= 1) return present[0] ?? '';
  const named = (origin: Origin): string => {
    const columns = cells.filter((cell) => cell.origin === origin).map(({ key }) => key.split('.').at(-1));
    return `${columns.join(', ')} ${origin}`;
  };
  return [...present.slice(0, -1).map(named), `the rest ${present.at(-1)}`].join('; ');
}

/** A file for `--rules` that holds only what differs from the game's defaults. */
export async function rulesFile(request: RulesRequest): Promise<string> {
  const game = await loadGame(request.game);
  const { rules, changes, cardLists } = resolveRules(game, request);
  const changed = overlayBetween(
    resolveRules(game).rules,
    wholeRules({ rules, cardLists: recastLists(cardLists, changes) }),
  );
  return stringify({ game: game.name, ...(changed as object) });
}

/** Maps merge, so only their changed keys are kept. A list replaces, so it is kept whole. */
function overlayBetween(before: unknown, after: unknown): unknown {
  if (!isMapValue(before) || !isMapValue(after)) return after;
  const keys = Object.keys(after).filter((key) => differences({ key: before[key] }, { key: after[key] }).length > 0);
  return Object.fromEntries(keys.map((key) => [key, overlayBetween(before[key], after[key])]));
}
