import type { AnyRole } from '../../engine/definition.js';
import { type Casting, countRange } from '../../plan/casting.js';
import { NOTES } from '../../plan/roster.js';
import { ROSTER_SHEET } from '../../plan/sheets/read-roster.js';
import type { Tree } from '../../plan/trees.js';
import type { WrittenCell, WrittenTable } from './tables.js';

/** A side with all that it refers to written out. */
export interface Entry {
  readonly name: string | undefined;
  readonly strategy: string | undefined;
  readonly further: Tree;
  readonly members: readonly Tree[];
}

/** A row for each member, then the mode's further tables. */
export function rosterTables(entries: readonly Entry[], casting: Casting, fileKeys: Tree): WrittenTable[] {
  return [tableOf(entries, casting), ...furtherTables(casting.role, fileKeys)];
}

function tableOf(entries: readonly Entry[], { space, role, teamSize }: Casting): WrittenTable {
  const { sideNoun = 'team', furtherKeys: { member = [], side = [] } = {} } = role;
  const hasTeams = countRange(teamSize).max > 1 || entries.some(({ name }) => name !== undefined);
  const builds = [...space.stats, ...(space.traits ?? []).filter(({ dormant }) => !dormant)].map(({ key }) => key);
  const used = entries.flatMap(({ members }) => members.flatMap(Object.keys)).filter((key) => key !== NOTES);
  const keys = [...new Set(['name', ...builds, ...used, ...member, ...side, 'strategy', NOTES])];
  const rows = entries.flatMap((entry) => {
    return entry.members.map((each) => {
      const values: Tree = { ...each, ...entry.further, strategy: entry.strategy };
      return [...(hasTeams ? [entry.name ?? ''] : []), ...keys.map((key) => cellOf(values[key]))];
    });
  });
  return { name: ROSTER_SHEET, untitled: true, header: [...(hasTeams ? [sideNoun] : []), ...keys], rows };
}

const cellOf = (value: unknown): WrittenCell => (typeof value === 'number' ? value : String(value ?? ''));

function furtherTables({ furtherKeys }: AnyRole, fileKeys: Tree): WrittenTable[] {
  return Object.entries(furtherKeys?.tables ?? {})
    .filter(([name]) => name in fileKeys)
    .map(([name, header]) => ({
      name,
      header,
      rows: (fileKeys[name] as Tree[]).map((row) => header.map((column) => cellOf(row[column]))),
    }));
}
