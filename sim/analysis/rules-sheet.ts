import { type RuleValue, withOrigins } from '../plan/origins.js';
import type { PlayRequest, RuleChange } from '../plan/plan.js';
import { loadGame } from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';
import { isMapValue } from '../plan/trees.js';

/** What `sim rules --json` prints. */
export interface RulesSheet {
  readonly game: string;
  readonly title: string;
  readonly credit: string | null;
  readonly caveat: string | null;
  readonly rules: unknown;
  readonly values: readonly RuleValue[];
  readonly changes: readonly (RuleChange & { readonly source: string })[];
  readonly variants: readonly string[];
}

/** A part of the rules whose rows all have the same few keys. A cell's key is `key.row.column`. */
export interface RulesTable {
  readonly key: string;
  readonly rows: readonly string[];
  readonly columns: readonly string[];
}

export async function rulesSheet(request: Pick<PlayRequest, 'game' | 'rules' | 'set'>): Promise<RulesSheet> {
  const game = await loadGame(request.game);
  const { rules, changes, sourceOf } = resolveRules(game, request);
  return {
    game: game.name,
    title: game.title,
    credit: game.credit ?? null,
    caveat: game.caveat ?? null,
    rules,
    values: withOrigins(rules, game.rules.stated ?? [], changes),
    changes: changes.map((change) => ({ ...change, source: sourceOf(change.key) })),
    variants: Object.keys(game.rules.variants ?? {}),
  };
}

/** Finds the parts of the rules that read best as tables. */
export function tablesIn(node: unknown, path: readonly string[] = []): RulesTable[] {
  if (typeof node !== 'object' || node === null) return [];
  const rows = Object.values(node);
  const columns = isMapValue(rows[0]) ? Object.keys(rows[0]) : [];
  const fits = (row: unknown): boolean =>
    isMapValue(row) &&
    `${Object.keys(row)}` === `${columns}` &&
    Object.values(row).every((cell) => typeof cell !== 'object');
  const isTable = path.length > 0 && columns.length > 0 && rows.length > 1 && rows.every(fits);
  if (isTable) return [{ key: path.join('.'), rows: Object.keys(node), columns }];
  return Object.entries(node).flatMap(([key, child]) => tablesIn(child, [...path, key]));
}
