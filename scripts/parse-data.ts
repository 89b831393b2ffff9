import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KeyPath } from '../sim/base/key-paths.js';
import { PARSED_AHEAD, type Parsed, readText, readYaml } from '../sim/files/data-files.js';
import { BUILT_IN_GAMES } from '../sim/plan/registry.js';

function pathsOfItems(value: unknown, path: KeyPath): KeyPath[] {
  if (typeof value !== 'object' || value === null) return [];
  if (!Array.isArray(value)) return Object.entries(value).flatMap(([key, part]) => pathsOfItems(part, [...path, key]));
  return value.flatMap((item, index) => [[...path, index], ...pathsOfItems(item, [...path, index])]);
}

/** A file with a mistake in it is left for the command that reads it to report. */
function entryFor(file: string): [string, Parsed][] {
  try {
    const { value, where, comment } = readYaml(file);
    const items = pathsOfItems(value, []).map((path) => [
      JSON.stringify(path),
      { line: where(path).slice(file.length), comment: comment?.(path) },
    ]);
    return [[readText(file), { value, items: Object.fromEntries(items) }]];
  } catch {
    return [];
  }
}

export function writeParsedData(): void {
  const files = [...BUILT_IN_GAMES.keys()].flatMap((game) =>
    readdirSync(join('data', game))
      .filter((name) => name.endsWith('.yaml'))
      .map((name) => join('data', game, name)),
  );
  writeFileSync(PARSED_AHEAD, JSON.stringify(files.flatMap(entryFor)));
}
