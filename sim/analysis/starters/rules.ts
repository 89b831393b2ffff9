import { Document, isCollection, isMap, isNode, isSeq } from 'yaml';
import { InputError } from '../../engine/errors.js';
import { type RuleValue, withOrigins } from '../../plan/origins.js';
import type { PlayRequest } from '../../plan/plan.js';
import { loadGame } from '../../plan/registry.js';
import { resolveRules } from '../../plan/rules.js';
import { tableShapes } from '../../plan/sheets/table-shapes.js';
import { unknown } from '../../plan/suggest.js';
import { differences, type KeyPath } from '../../plan/trees.js';
import { originOf } from '../rules-sheet.js';
import { rulesTables } from './rules-tables.js';
import type { Starter } from './starter-file.js';

const ORIGINS = "A value is stated by the game's author, ours if we made it up, or changed by you.";

/** All the rules in force, or just one of their tables, as a file for `--rules`. */
export async function rulesStarter(
  request: Pick<PlayRequest, 'game' | 'rules' | 'set'>,
  only?: string,
): Promise<Starter> {
  const game = await loadGame(request.game);
  const { rules, changes } = resolveRules(game, request);
  const values = withOrigins(rules, game.rules.stated ?? [], changes);
  if (values.length === 0) throw new InputError(`${game.title} has no rules to write`);
  const defaults = resolveRules(game).rules;
  const shapes = tableShapes(defaults, game.rules.rowHeadings);
  const all = rulesTables({ game: game.name, rules, defaults, shapes, values });
  const tables = all.filter(({ name }) => (only ?? name) === name);
  if (tables.length === 0) {
    const names = all.map(({ name }) => name);
    throw new InputError(`--table: ${unknown('table', only as string, names)}`);
  }
  const whole = { game: game.name, ...(rules as object) };
  const keysOf = (origin: string): string[] => values.filter((value) => value.origin === origin).map(({ key }) => key);
  return {
    comments: [`${game.title}: rules for --rules. ${ORIGINS}`, ...(game.caveat?.split('\n') ?? [])],
    tables: () => tables,
    yaml: () => yamlOf(whole, values),
    json: () => ({
      value: whole,
      comments: ['stated', 'changed']
        .flatMap((origin) => (keysOf(origin).length > 0 ? `${origin}: ${keysOf(origin).join(', ')}` : []))
        .concat('ours: all others'),
    }),
    isIn(file) {
      // One table alone has to fit the rest of the rules in force.
      const under = only === undefined ? [] : [rules as object];
      return differences(rules, resolveRules(game, { rules: [...under, file] }).rules).length === 0;
    },
  };
}

/** A row of single values goes on one line, and each line says whose its values are. */
function yamlOf(rules: object, values: readonly RuleValue[]): Document {
  const document = new Document(rules, { aliasDuplicateObjects: false });
  const byKey = new Map(values.map((value) => [value.key, value]));
  function mark(node: unknown, path: KeyPath): void {
    if (!isNode(node)) return;
    const children = isMap(node)
      ? node.items.map(({ key, value }) => [String(key), value] as const)
      : [...(isSeq(node) ? node.items.entries() : [])];
    if (path.length === 0 || children.some(([, child]) => isCollection(child))) {
      for (const [key, child] of children) mark(child, [...path, key]);
      return;
    }
    if (isCollection(node)) node.flow = true;
    const keys = children.length === 0 ? [path] : children.map(([key]) => [...path, key]);
    const cells = keys.flatMap((key) => byKey.get(key.join('.')) ?? []);
    if (cells.length > 0) node.comment = ` ${originOf(cells)}`;
  }
  mark(document.contents, []);
  return document;
}
