import type { AnyRole, BuildSpace } from '../../engine/definition.js';
import type { FurtherKeys, MemberDraft, SideDraft } from '../spec.js';
import { type Block, withoutTotal } from './blocks.js';
import { numberIn, textIn } from './cells.js';
import type { Columns } from './columns.js';
import { type Row, refuse } from './sheet.js';

/** The key of the column that puts members on one side. No stat or trait can have it. */
export const TEAM = '(team)';

/** Rows with the same team make one side, and any of them may give what is the whole side's. */
export function sidesIn(block: Block, columns: Columns, space: BuildSpace, role: AnyRole): SideDraft[] {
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

  const sides = new Map<string | Row, Row[]>();
  const teamOf = (row: Row): string | Row => text(row, TEAM)?.toLowerCase() ?? row;
  // A row with nothing but notes is no entrant.
  const used = withoutTotal(
    block,
    block.rows.filter((row) => columns.isUsed(row)),
  );
  for (const row of used) sides.set(teamOf(row), []);
  for (const row of used) sides.get(teamOf(row))?.push(row);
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
