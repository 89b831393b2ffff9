import { type AnyRole, type BuildSpace, underRules } from '../../engine/definition.js';
import { tablesIn } from '../rules-tables.js';
import type { FurtherKeys, SideDraft } from '../spec.js';
import { spelt } from '../spelling.js';
import { type Block, blocksIn, type Search } from './blocks.js';
import { textIn } from './cells.js';
import { Columns, type Headings, IGNORED, keyOf, ownHeadings } from './columns.js';
import { sidesIn, TEAM } from './roster-rows.js';
import { refuse } from './sheet.js';
import { SETTINGS } from './table-shapes.js';

export const ROSTER_SHEET = 'roster';

/** The sheets that a workbook's rules leave to its roster. */
export function rosterSheetNames({ sideNoun = 'team', builds, furtherKeys }: AnyRole): string[] {
  const plurals = [sideNoun, builds?.noun ?? 'player', 'entrant'].map((noun) => `${noun}s`);
  return [ROSTER_SHEET, ...plurals, ...Object.keys(furtherKeys?.tables ?? {})];
}

/** Reads a roster from a table with a row for each member, and from any further tables that its mode has. */
export class RosterReader {
  private readonly space: BuildSpace;
  private readonly headings: Headings;
  private readonly further: ReadonlyMap<string, Headings>;
  private readonly search: Search;

  constructor(
    private readonly role: AnyRole,
    rules: unknown,
  ) {
    const { builds, sideNoun = 'team', furtherKeys: { member = [], side = [], tables = {} } = {} } = role;
    this.space = builds === undefined ? { stats: [] } : underRules(builds.space, rules);
    const { stats, traits = [] } = this.space;
    const keys = ['name', ...[...stats, ...traits].map(({ key }) => key), 'strategy', ...member, ...side];
    const aliases = [
      [sideNoun, TEAM],
      ['team', TEAM],
      [builds?.noun ?? 'player', 'name'],
      ...stats.map(({ key, short }) => [short, key]),
      ...member.flatMap((key) => [
        [key.replace(/s$/, ''), key],
        [`${key} held`, key],
      ]),
      ['total', IGNORED],
    ] as [string, string][];
    this.headings = new Map([...ownHeadings(keys), ...aliases.filter(([alias]) => !spelt(alias, keys))]);
    // The column `name` of the table `titles` may be headed `title`.
    this.further = new Map(
      Object.entries(tables).map(([key, columns]) => [
        key,
        new Map([[key.replace(/s$/, ''), columns[0]], ...ownHeadings(columns)]),
      ]),
    );
    const tableNames = tablesIn(rules).flatMap(({ key }) => [key, ...key.split('.')]);
    const rulesSheets = [SETTINGS.name, 'rules', ...tableNames, ...tableNames.map((name) => `${name} table`)];
    this.search = {
      headings: [this.headings, ...this.further.values()].flatMap((each) => [...each.keys()]),
      example: ['name', ...(stats.length > 0 ? stats.map(({ key }) => key) : ['strategy'])],
      names: rosterSheetNames(role),
      isForOthers: (sheet) => spelt(sheet, rulesSheets) !== undefined && !spelt(sheet, rosterSheetNames(role)),
    };
  }

  read(file: string): SideDraft[] {
    const tables = new Map<string, Block>();
    for (const block of blocksIn(file, this.search)) {
      const key = this.tableOf(block);
      const aside = block.sheet.name === undefined ? '' : ', or keep a sheet out by starting its name with #';
      if (tables.has(key)) refuse(block.header.where, `a second ${key} table starts here; make them one${aside}`);
      tables.set(key, block);
    }
    const roster = tables.get(ROSTER_SHEET);
    if (roster === undefined) return [];
    const sides = sidesIn(roster, new Columns(roster, this.headings), this.space, this.role);
    const fileKeys = this.furtherTables(file, tables);
    return sides.map((side) => ({ ...side, file: fileKeys }));
  }

  /** The table that knows the most of a block's headings; of those that know as many, the one that it is named for. */
  private tableOf({ header, titles, sheet }: Block): string {
    const score = ([key, headings]: readonly [string, Headings]): number =>
      header.cells.filter((cell) => keyOf(cell, headings)).length +
      (spelt(titles[0] ?? sheet.name ?? '', [key]) ? 0.5 : 0);
    const roster = [ROSTER_SHEET, this.headings] as const;
    return [...this.further].reduce<readonly [string, Headings]>(
      (best, each) => (score(each) > score(best) ? each : best),
      roster,
    )[0];
  }

  private furtherTables(file: string, blocks: ReadonlyMap<string, Block>): FurtherKeys {
    const values = [...this.further].flatMap(([key, headings]) => {
      const block = blocks.get(key);
      if (block === undefined) return [];
      const columns = new Columns(block, headings);
      const rows = block.rows.map((row) => {
        const cells = [...headings.values()].map((column) => [
          column,
          textIn(columns.cell(row, column), column, row.where),
        ]);
        return Object.fromEntries(cells.filter(([, text]) => text !== ''));
      });
      return rows.length === 0 ? [] : [[key, rows]];
    });
    return {
      values: Object.fromEntries(values),
      where([key, row]) {
        const block = blocks.get(`${key}`);
        return (block?.rows[Number(row)] ?? block?.header)?.where ?? file;
      },
    };
  }
}
