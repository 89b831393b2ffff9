import { groupBy } from '../../base/key-paths.js';
import type { GameEntry, ModeEntry, RoleEntry } from '../../catalogue/games.js';
import { originOf, type RulesSheet, type RulesTable, tablesIn } from '../../catalogue/rules.js';
import { describeCount } from '../../plan/casting.js';
import type { RuleValue } from '../../plan/rules.js';
import { counted, describeChange, listed, valueWord } from '../../reports/format.js';
import { bold, dim, lines, paragraphs, type Section, section, table, yellow } from '../../reports/terminal.js';

export function printGames(games: readonly GameEntry[]): string {
  return games.map(printGame).join('\n\n\n');
}

function printGame({ name, title, description, credit, caveat, variants, modes, absent }: GameEntry): string {
  const modeRows = modes.map((mode, place) => [
    mode.name + (place === 0 ? '*' : ''),
    sidesOf(mode),
    aboutMode(mode, modes[0]),
  ]);
  return paragraphs(
    lines(`${bold(name)}: ${title}. ${description}`, credit && dim(`After ${credit}.`), caveat && dim(caveat)),
    section('Modes (* is the default)', table('lll', undefined, modeRows)),
    ...byMode(modes, 'Builds', builds),
    ...byMode(modes, 'Roster', roster),
    ...byMode(modes, 'Strategies', strategies),
    ...byMode(modes, 'Opponents', ({ opponents }) => (opponents ? roster(opponents) : '')),
    ...byMode(modes, "Opponents' strategies", ({ opponents }) => (opponents ? strategies(opponents) : '')),
    section('Variants, for --rules', variants.join(', ')),
    section('Parts that it could add, and what each unlocks', table('ll', undefined, Object.entries(absent))),
  );
}

function aboutMode({ description, caveat, defaultGames, noun }: ModeEntry, usual: ModeEntry): string {
  const games = `A run is ${counted(defaultGames, noun)} unless --games says otherwise.`;
  return lines(description, defaultGames === usual.defaultGames ? undefined : dim(games), caveat && dim(caveat));
}

function sidesOf({ seats, teamSize }: ModeEntry): string {
  return `${describeCount(seats)} ${seats.max === 1 ? 'side' : 'sides'}${teamSize.max > 1 ? ` of ${describeCount(teamSize)}` : ''}`;
}

/** One section for each different text, naming the modes only if they differ. */
function byMode(modes: readonly ModeEntry[], heading: string, textOf: (mode: ModeEntry) => string): Section[] {
  const groups = [...groupBy(modes, textOf)];
  return groups.map(([text, alike]) => {
    const names = listed(alike.map(({ name }) => name));
    return section(groups.length === 1 ? heading : `${heading} in ${names}`, text);
  });
}

function builds({ stats, budget, traits }: RoleEntry): string {
  const total = budget ? `, adding up to ${budget.spendAll ? '' : 'at most '}${budget.points}` : '';
  const ranges = stats.map(({ key, min, max }) => `${key} ${min}–${max}`).join(', ');
  return lines(ranges + total, ...traits.map(({ key, values }) => `${key}: ${values.join(', ')}`));
}

function roster(role: RoleEntry): string {
  const rows = role.roster.map(({ name, build }) => [name, build.replaceAll(' + ', '\n')]);
  return table('ll', undefined, rows);
}

function strategies({ strategies: all, defaultStrategy }: RoleEntry): string {
  const rows = all.map(({ name, description }) => [name + (name === defaultStrategy ? '*' : ''), description]);
  return table('ll', undefined, rows);
}

const shown = ({ value, origin }: RuleValue): string =>
  origin === 'changed' ? yellow(valueWord(value)) : valueWord(value);

export function printRules(sheet: RulesSheet): string {
  if (sheet.values.length === 0) return `${sheet.title} has no "rules"; add them for numbers to change with --set.`;
  const tables = tablesIn(sheet.rules, sheet.cardLists);
  const byKey = new Map(sheet.values.map((value) => [value.key, value]));
  const single = sheet.values.filter(({ key }) => !tables.some((each) => key.startsWith(`${each.key}.`)));
  const settings = single.map((value) => [value.key, shown(value), value.origin]);
  const changes = sheet.changes.map((change) => [describeChange(change), dim(`by ${change.source}`)]);
  return paragraphs(
    lines(
      bold(`${sheet.title}: the rules in force`),
      `A value is "stated" by the game's author, "ours" if we made it up, or "changed" by you.`,
      sheet.caveat,
    ),
    table('lll', ['Key', 'Value', 'Origin'], settings),
    ...tables.map((each) => section(each.key, printTable(each, byKey))),
    section('Changed', table('ll', undefined, changes)),
    tables.length > 0 ? dim(`A cell's key is table.row.column, as in ${exampleKey(tables[0])}.`) : undefined,
  );
}

function exampleKey({ key, rows, columns }: RulesTable): string {
  return `${key}.${rows[0]}.${columns[0]}`;
}

function printTable({ key, rows, columns }: RulesTable, byKey: ReadonlyMap<string, RuleValue>): string {
  const body = rows.map((row) => {
    const cells = columns.map((column) => byKey.get(`${key}.${row}.${column}`) as RuleValue);
    return [row, ...cells.map(shown), originOf(cells)];
  });
  return table('l'.repeat(columns.length + 2), ['', ...columns, 'Origin'], body);
}
