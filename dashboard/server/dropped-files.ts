// A roster or a rules file that was dropped on a page. It is read as data, and comes back as what the form holds.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { ruleDifferences, wholeRules } from '../../sim/base/card-lists.js';
import { InputError, refusalOf, refuse } from '../../sim/base/errors.js';
import type { Tree } from '../../sim/base/key-paths.js';
import { onNote } from '../../sim/base/notes.js';
import { loadGame } from '../../sim/plan/registry.js';
import { readRoster } from '../../sim/plan/roster.js';
import { resolveRules } from '../../sim/plan/rules.js';
import { fileOfStrategy } from '../../sim/plan/strategy-choice.js';
import { settingsOf } from '../../sim/runs/run-again.js';
import { href } from '../address.js';
import type { SideRow } from '../setup.js';
import { LIMITS } from './limits.js';
import { type CastRequest, castingsOf, rowOf } from './side-rows.js';

export interface DroppedFile {
  readonly name: string;
  readonly base64: string;
}

/** The readers take a path, so the bytes go in a folder of their own. Of the file's name, only its ending is used. */
async function reading<Read>(
  { name, base64 }: DroppedFile,
  read: (path: string) => Promise<Read>,
): Promise<Read & { notes: string[] }> {
  const ending = extname(name).toLowerCase();
  if (!/^\.(ya?ml|json|[ct]sv|txt|xls[xmb]?|ods|numbers)$/.test(ending)) {
    refuse(name, 'only data can be loaded here: YAML, JSON, CSV or a workbook');
  }
  const folder = mkdtempSync(join(tmpdir(), 'balancelab-'));
  const path = join(folder, `dropped${ending}`);
  const named = (text: string): string => text.replaceAll(path, () => name);
  const notes: string[] = [];
  onNote((note) => notes.push(named(note)));
  try {
    writeFileSync(path, Buffer.from(base64, 'base64'));
    return { ...(await read(path)), notes };
  } catch (error) {
    throw new InputError(named(refusalOf(error)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function droppedRoster(
  request: CastRequest,
  file: DroppedFile,
): Promise<{ entrants: SideRow[]; further: Tree | undefined; notes: string[] }> {
  return reading(file, async (path) => {
    const { mode, rules } = await castingsOf(request);
    const drafts = readRoster(path, mode, rules);
    const coded = drafts.find(({ strategy = '' }) => fileOfStrategy(strategy) !== undefined);
    if (coded !== undefined) refuse(coded.where, 'this strategy is a file, and a page loads no code; give it by name');
    const { field } = await castingsOf(request, drafts);
    return { entrants: drafts.map((draft) => rowOf(field, draft)), further: drafts[0].file?.values };
  });
}

/**
 * The edits that lay the file over the request's rules. They take the place of the request's `set`, which they
 * include.
 */
export function droppedRules(
  start: CastRequest,
  set: readonly string[],
  file: DroppedFile,
): Promise<{ set: string[]; notes: string[] }> {
  return reading(file, async (path) => {
    const game = await loadGame(start.game);
    const edited = resolveRules(game, { ...start, set: [...(start.set ?? []), ...set] });
    const { rules, cardLists } = resolveRules(game, { rules: [wholeRules(edited), path] });
    const changesFrom = (before: unknown) => ruleDifferences(before, { rules, cardLists });
    if (changesFrom(edited.rules).length === 0) refuse(path, 'has the same values as these rules, so nothing changed');
    const settings = settingsOf({ rules, cardLists, ruleChanges: changesFrom(resolveRules(game, start).rules) });
    if (href('', { set: settings }).length > LIMITS.editCharacters) {
      refuse(path, "changes too much to try as edits; save it over the game's own rules or spreadsheet instead");
    }
    return { set: settings };
  });
}
