// From a game's defaults, overlays and `--set` values to the rules in force.

import { existsSync } from 'node:fs';
import type { core } from 'zod';
import { type ListInForce, rowChange, ruleDifferences } from '../base/card-lists.js';
import { asText, InputError } from '../base/errors.js';
import {
  differences,
  isMapValue,
  type KeyPath,
  leaves,
  overlay,
  pathOf,
  valueAt,
  withValueAt,
} from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { nearest, shortened, spelt, unknown } from '../base/suggestions.js';
import type { CardList } from '../files/card-list.js';
import { COMMENT_KEY, inlineSource, parseYaml, readData, readYaml, type Source } from '../files/data-files.js';
import { firstProblem, type Problem } from '../files/schema-issues.js';
import { isCalled, RulesReader } from '../files/sheets/read-rules.js';
import { isSheetFile } from '../files/sheets/sheet.js';
import { tableShapes } from '../files/sheets/table-shapes.js';
import { cardListsOf, variantRead, withSheetsRead } from '../plugins/card-lists.js';
import { knowSources } from '../plugins/missing-cards.js';
import { editedList, pathInList } from './card-edits.js';
import type { PlayRequest, RuleChange } from './plan.js';
import type { LoadedGame } from './registry.js';

interface RulesInForce {
  readonly rules: unknown;
  readonly changes: readonly RuleChange[];
  readonly cardLists: readonly ListInForce[];
  /** The variant, file or flag that last set a key. */
  sourceOf(key: string): string;
}

/** One of the layers that make up the rules: the defaults, an overlay or a `--set`. */
interface Layer extends Pick<Source, 'name' | 'where'> {
  readonly isSheet?: boolean;
  /** For a single setting: the path that it names. */
  readonly path?: readonly string[];
  sets(path: KeyPath): boolean;
  applyTo(rules: unknown): unknown;
}

/** The game's defaults under each overlay and then each setting, validated. */
export function resolveRules(game: LoadedGame, request: Pick<PlayRequest, 'rules' | 'set'> = {}): RulesInForce {
  const lists = cardListsOf(game);
  const base = overlayLayer(game, defaultsOf(game));
  const defaults = validate(game, [base], undefined);
  const edits = [
    ...(request.rules ?? []).flatMap((given) =>
      typeof given === 'string' && isSheetFile(given)
        ? sheetLayers(given, new RulesReader(game, defaults, lists))
        : overlayLayer(game, findOverlay(game, given)),
    ),
  ];
  const sources = new Map(lists.map(({ key, file }) => [key, file]));
  const layers = [base, ...edits.map((layer) => checkingLists(layer, lists, sources))];
  // Which dots belong to a card's name depends on the cards so far.
  let sofar = lists.length > 0 && request.set?.length ? applied(layers) : undefined;
  for (const text of request.set ?? []) {
    const setting = parseSetting(text, '--set', (key) => pathInList(key, lists, sofar));
    layers.push(checkingLists(settingLayer(setting), lists, sources));
    sofar &&= layers[layers.length - 1].applyTo(sofar);
  }
  const rules = layers.length === 1 ? defaults : validate(game, layers, defaults);
  const cardLists = [...sources].map(([key, source]) => ({ key, source }));
  knowSources(rules, cardLists);
  const sourceOf = (key: string): string => {
    const [now, was] = [pathOf(rules, key), pathOf(defaults, key)];
    return lastToSet(layers, valueAt(rules, now) === undefined ? was : now).name;
  };
  return { rules, changes: ruleDifferences(defaults, { rules, cardLists }), cardLists, sourceOf };
}

function defaultsOf(game: LoadedGame): Source {
  const source = readData(game.rules.defaults, game.folder, 'the default rules');
  const { rules, where } = withSheetsRead(source.value, cardListsOf(game));
  return { ...source, value: rules, where: (path) => where(path) ?? source.where(path) };
}

/** A layer whose edits to card lists are checked. `sources` learns if it is the last to take rows from one. */
function checkingLists(layer: Layer, lists: readonly CardList[], sources: Map<string, string>): Layer {
  if (lists.length === 0) return layer;
  const replaced = new Set<CardList>();
  const applyTo = (before: unknown): unknown =>
    lists.reduce((rules, list) => {
      const [old, now] = [valueAt(before, list.path), valueAt(rules, list.path)];
      if (now === old || now === undefined) return rules;
      const table = editedList(list, old, now, layer);
      if (Array.isArray(now)) {
        replaced.add(list);
        sources.set(list.key, layer.name);
      } else if (Object.values(now as object).includes(null)) sources.set(list.key, `after ${layer.name}`);
      return withValueAt(rules, list.path, table);
    }, layer.applyTo(before));
  const isReplaced = (path: KeyPath): boolean =>
    [...replaced].some((list) => list.path.every((key, depth) => key === `${path[depth]}`));
  return { ...layer, applyTo, sets: (path) => layer.sets(path) || isReplaced(path) };
}

const applied = (layers: readonly Layer[]): unknown => layers.reduce<unknown>((rules, each) => each.applyTo(rules), {});

function findOverlay(game: LoadedGame, given: string | object): Source {
  if (typeof given !== 'string') return inlineSource('the rules given', given);
  const variants = game.rules.variants ?? {};
  const name = `variant ${given}`;
  if (Object.hasOwn(variants, given)) {
    const variant = variantRead(variants[given], [game.plugins[0]?.file ?? game.name, 'variants', given]);
    return { ...readData(variant as object, game.folder, name), name };
  }
  if (existsSync(given) || /[./\\]/.test(given)) return readYaml(given);
  throw new InputError(`--rules: ${unknown('variant or file', given, Object.keys(variants))}`);
}

function overlayLayer(game: LoadedGame, { name, value, where }: Source): Layer {
  if (!isMapValue(value))
    throw new InputError(`${name}: ${value === null ? 'is empty' : 'must be a map of rules keys'}`);
  const { game: meantFor = game.name, ...values } = value;
  delete values[COMMENT_KEY];
  if (!isCalled(game, meantFor))
    throw new InputError(`${where(['game'])}: these rules are for ${meantFor}, not ${game.name}`);
  const sets = (path: KeyPath): boolean => valueAt(values, path) !== undefined;
  return { name, where, sets, applyTo: (rules) => overlay(rules, values) };
}

function sheetLayers(file: string, reader: RulesReader): Layer[] {
  return reader.read(file).map(({ path, value, where }) => ({
    ...settingLayer({ name: where([]), path, value }),
    name: file,
    where,
    isSheet: true,
  }));
}

function settingLayer(setting: Setting): Layer {
  const asTree = setting.path.reduceRight<unknown>((value, key) => ({ [key]: value }), setting.value);
  return {
    name: setting.name,
    path: setting.path,
    where: () => setting.name,
    sets: (path) => valueAt(asTree, path) !== undefined,
    applyTo: (rules) => applySetting(rules, setting),
  };
}

function validate(game: LoadedGame, layers: readonly Layer[], defaults: unknown): unknown {
  const merged = applied(layers);
  const refuse = (path: KeyPath, message: string): never => {
    // A fault in an untouched default comes from a neighbour that was changed, so the blame goes there.
    const suspects = layers.length > 1 ? layers.slice(1) : layers;
    throw new InputError(`${lastToSet(suspects, path).where(path)}: ${message}`);
  };
  // Schemas pass over this key without a word.
  const hidden = leaves(merged).find(([key]) => key.split('.').includes('__proto__'));
  if (hidden !== undefined) refuse(hidden[0].split('.'), `unknown rules key "${hidden[0]}"`);

  const slip = game.hasInferredSchema ? misspeltRow(merged, defaults, layers, cardListsOf(game)) : undefined;
  if (slip !== undefined) refuse(slip.path, slip.message);

  const parsed = game.rules.schema.safeParse(merged);
  if (parsed.success) {
    if (game.isOwn) refuseUnlessSettled(game, parsed.data);
    return parsed.data;
  }
  const corrections = parsed.error.issues.flatMap((issue) => respelling(issue, merged, layers) ?? []);
  if (corrections.length > 0) return validate(game, [...layers, ...corrections], defaults);
  const { path, message } = firstProblem(parsed.error.issues, merged, defaults, 'rules key');
  return refuse(path, message);
}

/** A new name adds a row, unless it is near a known one and gives just one value, or not all, as a change would. */
function misspeltRow(
  merged: unknown,
  defaults: unknown,
  layers: readonly Layer[],
  lists: readonly CardList[],
): Problem | undefined {
  for (const { kind, path: table, rows, columns, list } of tableShapes(defaults, {}, lists)) {
    const given = valueAt(merged, table);
    if (kind !== 'named' || list !== undefined || !isMapValue(given)) continue;
    for (const name of Object.keys(given).filter((each) => !rows.includes(each))) {
      const path = [...table, name];
      const [meant, layer] = [nearest(name, rows), lastToSet(layers, path)];
      const isWhole = [...columns.keys()].every((column) => valueAt(given, [name, column]) !== undefined);
      // A spreadsheet's rows have been checked already.
      if (meant === undefined || layer.isSheet) continue;
      if (!isWhole || (columns.size === 1 && !layers.slice(1).some((each) => each.sets([...table, meant])))) {
        const toAdd = isWhole ? 'give both' : 'give all its columns';
        return { path, message: `unknown rules key "${path.join('.')}"; did you mean "${meant}"? To add it, ${toAdd}` };
      }
    }
  }
  return undefined;
}

/** Studies, overlays and stored runs give the schema its own output, so a transform would be applied twice. */
function refuseUnlessSettled({ title, rules: { schema } }: LoadedGame, rules: unknown): void {
  const again = schema.safeParse(rules);
  const [change] = again.success ? differences(rules, again.data) : [];
  if (again.success && change === undefined) return;
  const fault = again.success
    ? `changes ${change.key} again, from ${asText(change.from)} to ${asText(change.to)}`
    : `refuses ${again.error.issues[0].path.join('.') || 'it'}`;
  throw new InputError(
    `the rules schema of ${title} must leave its own output as it is, but ${fault}; ` +
      "convert values in the game's code, not with a transform",
  );
}

/** A layer that makes a designer's `Hit` the schema's `hit`. */
function respelling(issue: core.$ZodIssue, merged: unknown, layers: readonly Layer[]): Layer | undefined {
  const path = issue.path.map(String);
  const written = valueAt(merged, path);
  if (issue.code !== 'invalid_value' || typeof written !== 'string') return undefined;
  const layer = lastToSet(layers, path);
  const value = spelt(written, issue.values.map(String));
  if (value === undefined || value === written) return undefined;
  return { ...layer, sets: () => false, applyTo: (rules) => applySetting(rules, { name: layer.name, path, value }) };
}

/** The last layer to set the path or, failing that, the nearest thing above it. */
function lastToSet(layers: readonly Layer[], path: KeyPath): Layer {
  return layers.findLast((layer) => layer.sets(path)) ?? lastToSet(layers, path.slice(0, -1));
}

/** One `--set KEY=VALUE`. */
interface Setting {
  /** The flag as typed, for messages. */
  readonly name: string;
  readonly path: readonly string[];
  readonly value: unknown;
}

/** `pathFor` may know better than to split a key at every dot. */
export function parseSetting(text: string, flag = '--set', pathFor?: (key: string) => string[] | undefined): Setting {
  const name = `${flag} ${shortened(text)}`;
  const equals = text.indexOf('=');
  const key = text.slice(0, Math.max(0, equals)).trim();
  const path = pathFor?.(key) ?? key.split('.').map((part) => part.trim());
  const value = text.slice(equals + 1).trim();
  if (path.includes('') || value === '') throw new InputError(`${name}: write it as KEY=VALUE, with dots between keys`);
  if (path.length > LIMITS.yaml.nesting) throw new InputError(`${name}: the key has over ${LIMITS.yaml.nesting} parts`);
  return { name, path, value: parseYaml(name, value).value };
}

/** A copy of the rules with one value set. A map merges with the map it lands on, and a list may grow by one. */
function applySetting(rules: unknown, { name, path, value }: Setting): unknown {
  const set = (node: unknown, depth: number): unknown => {
    if (depth === path.length) return overlay(node, value);
    const [key, above] = [path[depth], path.slice(0, depth).join('.')];
    if (Array.isArray(node)) {
      if (!/^\d+$/.test(key) || Number(key) > node.length) {
        throw new InputError(`${name}: ${above} is a list, with places 0 to ${node.length - 1}`);
      }
      return node.toSpliced(Number(key), 1, set(node[Number(key)], depth + 1));
    }
    if (node !== undefined && !isMapValue(node)) {
      throw new InputError(`${name}: ${above} is a single value, with no key "${key}" inside it`);
    }
    return { ...node, [key]: set(valueAt(node, [key]), depth + 1) };
  };
  return set(rules, 0);
}

/** Whose number it is: the game's author's, one that we made up, or the user's. */
export type Origin = 'stated' | 'ours' | 'changed';

export interface RuleValue {
  readonly key: string;
  readonly value: unknown;
  readonly origin: Origin;
}

function covers(pattern: string, key: string): boolean {
  const parts = key.split('.');
  return pattern.split('.').every((part, depth) => part === '*' || part === parts[depth]);
}

/** Every rules value with its origin. `stated` lists the author's keys, as the game's definition does. */
export function withOrigins(rules: unknown, stated: readonly string[], changes: readonly RuleChange[]): RuleValue[] {
  const changed = new Set(changes.map(({ key }) => key));
  const added = new Set(changes.filter((change) => rowChange(change) === 'added').map(({ key }) => key));
  return leaves(rules).map(([key, value]) => {
    // A card that was added is one change, under the key of its row.
    if (changed.has(key) || added.has(key.slice(0, key.lastIndexOf('.')))) return { key, value, origin: 'changed' };
    return { key, value, origin: stated.some((pattern) => covers(pattern, key)) ? 'stated' : 'ours' };
  });
}
