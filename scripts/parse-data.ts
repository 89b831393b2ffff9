import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_IN_GAMES } from '../sim/plan/built-in-games.js';
import { readText, readYaml } from '../sim/plan/files.js';
import { PARSED_AHEAD } from '../sim/plan/parsed-ahead.js';

/** A file with a mistake in it is left for the command that reads it to report. */
function entryFor(file: string): [string, unknown][] {
  try {
    return [[readText(file), readYaml(file).value]];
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
