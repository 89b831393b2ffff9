// Reads a roster, from YAML, JSON or a spreadsheet, as sides that are still to be checked against the game.

import type { AnyRole, BuildSpace, FurtherKeyNames } from '../api/definition.js';
import { InputError, refuse } from '../base/errors.js';
import { groupBy, isMapValue, type KeyPath, type Tree } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { Notes } from '../base/notes.js';
import { withCommas } from '../base/numbers.js';
import { isMisspelt, spelt, unknown } from '../base/suggestions.js';
import { COMMENT_KEY, readYaml, type Source } from '../files/data-files.js';
import {
  type Block,
  type BlockClaim,
  type BlockSearch,
  blocksIn,
  Columns,
  type Headings,
  IGNORED,
  keyOf,
  otherHeadings,
  ownHeadings,
  PICK_A_SHEET,
  withoutTotal,
} from '../files/sheets/blocks.js';
import { isSheetFile, numberIn, type Row, textIn, textOf } from '../files/sheets/sheet.js';
import { ROSTER_SHEET, rosterSheetNames, SETTINGS, tablesIn } from '../files/sheets/table-shapes.js';
import { spaceOf } from './builds.js';
import { type FurtherKeys, type MemberDraft, nameOf, parseSpec, type SideDraft } from './spec.js';
import { strategyBeside } from './strategy-choice.js';

/** The key of a remark on an entry, which is not read. */
export const NOTES = 'notes';

export function readRoster(file: string, role: AnyRole, rules: unknown): SideDraft[] {
  const drafts = isSheetFile(file)
    ? new RosterReader(role, rules).read(file)
    : rosterFrom(readYaml(file), role.furtherKeys);
  if (drafts.length === 0) refuse(file, 'has no entrants');
  checkEntrantCount(drafts.length, `${file}: `);
  refuseRepeatedNames(drafts);
  return drafts.map((draft) => ({ ...draft, strategy: draft.strategy && strategyBeside(file, draft.strategy) }));
}

/** Two entries that give stats under one name are a slip, unless they try out two strategies. */
function refuseRepeatedNames(drafts: readonly SideDraft[]): void {
  const seen = new Set<string>();
  for (const draft of drafts) {
    const { members, strategy, where } = draft;
    const name = nameOf(draft);
    if (name === undefined || members.every(({ fields }) => fields.length === 0)) continue;
    const key = JSON.stringify([name.toLowerCase(), strategy]);
    if (seen.has(key)) refuse(where, `the name ${JSON.stringify(name)} is used twice`);
    seen.add(key);
  }
}

/** A roster is a list, alone or under `entrants`. An entry is a SPEC, one member, or a team with `members`. */
export function rosterFrom(source: Source, keys: FurtherKeyNames = {}): SideDraft[] {
  const { file: fileKeys = [] } = keys;
  const { value } = source;
  const wrapped = isMapValue(value);
  if (wrapped) refuseOtherKeys(value, ['entrants', ...fileKeys, COMMENT_KEY], source, []);
  const entries = wrapped ? value.entrants : (value ?? []);
  if (!Array.isArray(entries)) refuse(source.name, 'must be a list of entrants, alone or under "entrants"');
  const file = furtherKeysOf(wrapped ? value : {}, fileKeys, source, []);
  return entries.map((entry, index) => ({
    ...sideFrom(entry, keys, source, wrapped ? ['entrants', index] : [index]),
    file,
  }));
}

function furtherKeysOf(map: Tree, keys: readonly string[], source: Source, path: KeyPath): FurtherKeys {
  const values = Object.fromEntries(Object.entries(map).filter(([key]) => keys.includes(key)));
  return { values, where: (below) => source.where([...path, ...below]) };
}

function sideFrom(entry: unknown, keys: FurtherKeyNames, source: Source, path: KeyPath): SideDraft {
  const { side: furtherKeys = [], member: memberKeys = [] } = keys;
  const where = source.where(path);
  if (typeof entry === 'string') return parseSpec(entry, where);
  if (!isMapValue(entry)) refuse(where, `an entrant must be a map of stats, not ${JSON.stringify(entry)}`);
  const { strategy: givenStrategy, ...rest } = entry;
  const strategy = optionalText(givenStrategy, 'strategy', where);
  const further = furtherKeysOf(entry, furtherKeys, source, path);
  if (!('members' in entry)) {
    const member = Object.fromEntries(Object.entries(rest).filter(([key]) => !furtherKeys.includes(key)));
    return { members: [memberFrom(member, memberKeys, source, path)], strategy, where, further };
  }

  refuseOtherKeys(entry, ['name', 'members', 'strategy', ...furtherKeys, NOTES], source, path);
  if (!Array.isArray(entry.members) || entry.members.length === 0) refuse(where, 'members must be a list');
  const members = entry.members.map((member, index) =>
    memberFrom(member, memberKeys, source, [...path, 'members', index]),
  );
  return { name: optionalText(entry.name, 'name', where), members, strategy, where, further };
}

function memberFrom(member: unknown, furtherKeys: readonly string[], source: Source, path: KeyPath): MemberDraft {
  const where = source.where(path);
  if (typeof member === 'string') return { name: member, fields: [], where };
  if (!isMapValue(member)) refuse(where, 'a member must be a name or a map of stats');
  const fields = Object.entries(member).filter(([key]) => !['name', NOTES, ...furtherKeys].includes(key));
  const further = furtherKeysOf(member, furtherKeys, source, path);
  return { name: optionalText(member.name, 'name', where), fields, where, further, notes: source.comment?.(path) };
}

function optionalText(value: unknown, key: string, where: string): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'object') refuse(where, `${key} must be text`);
  return String(value).trim() || undefined;
}

function refuseOtherKeys(map: Tree, valid: readonly string[], source: Source, path: KeyPath): void {
  const other = Object.keys(map).find((key) => !valid.includes(key));
  if (other !== undefined) refuse(source.where([...path, other]), unknown('key', other, valid));
}

export function checkEntrantCount(count: number, blame = ''): void {
  if (count <= LIMITS.entrants) return;
  throw new InputError(
    `${blame}${withCommas(count)} entrants are too many; the most is ${withCommas(LIMITS.entrants)}`,
  );
}

/** Reads a roster from a table with a row for each member, and from any further tables that its mode has. */
class RosterReader {
  private readonly space: BuildSpace;
  private readonly headings: Headings;
  private readonly further: ReadonlyMap<string, Headings>;
  private readonly search: BlockSearch;

  constructor(
    private readonly role: AnyRole,
    rules: unknown,
  ) {
    const { builds, sideNoun = 'team', furtherKeys: { member = [], side = [], tables = {} } = {} } = role;
    this.space = spaceOf(role, rules);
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
      claims: (_sheet, blocks) => blocks.flatMap((block) => this.claimOf(block)),
    };
  }

  read(file: string): SideDraft[] {
    const tables = new Map<string, Block>();
    const notes = new Notes();
    for (const block of blocksIn(file, this.search, notes)) {
      const key = this.tableOf(block);
      const advice = tables.get(key)?.sheet === block.sheet ? '; make them one' : PICK_A_SHEET;
      if (tables.has(key)) refuse(block.header.where, `a second ${key} table starts here${advice}`);
      tables.set(key, block);
    }
    const roster = tables.get(ROSTER_SHEET);
    if (roster === undefined) return [];
    const sides = sidesIn(roster, new Columns(roster, this.headings), this.space, this.role);
    const fileKeys = this.furtherTables(file, tables);
    notes.tell(file);
    return sides.map((side) => ({ ...side, file: fileKeys }));
  }

  /** A list of playtests has names too, so the roster is the table with the most stats, and then the one so named. */
  private claimOf(block: Block): BlockClaim[] {
    const table = this.tableOf(block);
    const headings = this.further.get(table) ?? this.headings;
    const has = (key: string): boolean =>
      block.header.cells.some((cell) => keyOf(cell, headings) === key || isMisspelt(textOf(cell), key));
    const names =
      table === ROSTER_SHEET ? rosterSheetNames(this.role).filter((name) => !this.further.has(name)) : [table];
    const isNamed = [block.sheet.name ?? '', ...block.titles].some((text) => spelt(text, names));
    const { stats, traits = [] } = this.space;
    const keys =
      table === ROSTER_SHEET ? (stats.length > 0 ? stats : traits).map(({ key }) => key) : [...headings.values()];
    const isAllOurs = otherHeadings(block, headings).length === 0;
    const isLikely =
      isNamed || isAllOurs || (table === ROSTER_SHEET ? keys.length === 0 || keys.some(has) : keys.every(has));
    return isLikely ? [[table, keys.filter(has).length + (isNamed ? 0.5 : 0)]] : [];
  }

  /** The table that knows the most of a block's headings; of those that know as many, the one that it is named for. */
  private tableOf({ header, titles, sheet }: Block): string {
    const score = ([key, headings]: readonly [string, Headings]): number =>
      header.cells.filter((cell) => keyOf(cell, headings)).length +
      (spelt(titles[0] ?? sheet.name ?? '', [key]) ? 0.5 : 0);
    const all = [[ROSTER_SHEET, this.headings] as const, ...this.further];
    return all.reduce((best, each) => (score(each) > score(best) ? each : best))[0];
  }

  private furtherTables(file: string, blocks: ReadonlyMap<string, Block>): FurtherKeys {
    const used = new Map<string, Row[]>();
    const values = [...this.further].flatMap(([key, headings]) => {
      const block = blocks.get(key);
      if (block === undefined) return [];
      const columns = new Columns(block, headings);
      const rows = block.rows.filter((row) => columns.isUsed(row));
      used.set(key, rows);
      const entries = rows.map((row) => {
        const cellIn = (column: string): string[] => [column, textIn(columns.cell(row, column), column, row.where)];
        const cells = [...headings.values()].map(cellIn);
        return Object.fromEntries(cells.filter(([, text]) => text !== ''));
      });
      return rows.length === 0 ? [] : [[key, entries]];
    });
    return {
      values: Object.fromEntries(values),
      where: ([key, row]) => (used.get(`${key}`)?.[Number(row)] ?? blocks.get(`${key}`)?.header)?.where ?? file,
    };
  }
}

/** The key of the column that puts members on one side. No stat or trait can have it. */
const TEAM = '(team)';

/** Rows with the same team make one side, and any of them may give what is the whole side's. */
function sidesIn(block: Block, columns: Columns, space: BuildSpace, role: AnyRole): SideDraft[] {
  const { sideNoun = 'team', furtherKeys: { member: memberKeys = [], side: sideKeys = [] } = {} } = role;
  const text = (row: Row, key: string): string | undefined =>
    textIn(columns.cell(row, key), key === TEAM ? sideNoun : key, row.where) || undefined;
  const given = (row: Row, keys: readonly string[]): [string, string][] =>
    keys.flatMap((key) => (text(row, key) === undefined ? [] : [[key, text(row, key) as string]]));

  function memberIn(row: Row): MemberDraft {
    const { where } = row;
    const stats = space.stats.filter(({ key }) => columns.cell(row, key) !== '');
    const fields = [
      ...stats.map(({ key }) => [key, numberIn(columns.cell(row, key), key, where)] as const),
      ...given(row, space.traits?.map(({ key }) => key) ?? []),
    ];
    const further = { values: Object.fromEntries(given(row, memberKeys)), where: () => where };
    return { name: text(row, 'name'), fields, where, further };
  }

  /** The one value that a side's rows give for a key, and the row that has it. */
  function shared(side: readonly Row[], key: string): [value: string, where: string] | undefined {
    const [first, ...others] = side.filter((row) => text(row, key) !== undefined);
    const value = first && (text(first, key) as string);
    const differing = others.find((row) => text(row, key) !== value);
    if (differing !== undefined) refuse(differing.where, `this ${sideNoun} already has the ${key} ${value}`);
    return first && [value, first.where];
  }

  function furtherOf(side: readonly Row[]): FurtherKeys {
    const found = new Map(sideKeys.filter((key) => !memberKeys.includes(key)).map((key) => [key, shared(side, key)]));
    const values = [...found].flatMap(([key, cell]) => (cell === undefined ? [] : [[key, cell[0]]]));
    return { values: Object.fromEntries(values), where: ([key]) => found.get(`${key}`)?.[1] ?? side[0].where };
  }

  const teamOf = (row: Row): string | Row => text(row, TEAM)?.toLowerCase() ?? row;
  // A row with nothing but notes is no entrant.
  const filled = block.rows.filter((row) => columns.isUsed(row));
  const used = withoutTotal(block, filled);
  const sides = groupBy(used, teamOf);
  used.forEach((row, place) => {
    const above = place > 0 ? teamOf(used[place - 1]) : undefined;
    if (teamOf(row) === row && typeof above === 'string' && sides.get(above)?.length === 1)
      refuse(
        row.where,
        `${sideNoun} is empty, which may or may not mean ${text(used[place - 1], TEAM)}; fill it in on every row`,
      );
  });

  return [...sides.values()].map((side) => {
    const name = text(side[0], TEAM);
    const members = side.map(memberIn);
    // A team's name alone stands for a team of the game's own roster.
    const namesOnly = side.length === 1 && members[0].name === undefined && members[0].fields.length === 0;
    return {
      name: namesOnly ? undefined : name,
      members: namesOnly ? [{ ...members[0], name }] : members,
      strategy: shared(side, 'strategy')?.[0],
      where: side[0].where,
      further: furtherOf(side),
    };
  });
}
