// Follows the pages as a reader would. A block headed with a file's name is that file, and `sh` blocks are run.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { SIM, workspace } from '../support/cli.js';

/** Gives the folder, what each command printed, and the lines of output that the page shows in `text` blocks. */
function follow(page, space = workspace()) {
  const printed = [];
  const shown = [];
  const text = readFileSync(join(PACKAGE_ROOT, 'docs', page), 'utf8');
  for (const [, language, note, body] of text.matchAll(/^```(\w+) ?(.*)\n([^`]*(?:`[^`]+)*?)^```/gm)) {
    const lines = body.trimEnd().split('\n');
    if (language === 'diff') space.write(note, patched(readFileSync(join(space.folder, note), 'utf8'), lines));
    else if (language === 'text') shown.push(...lines.filter((line) => line.trim() !== '…'));
    else if (language !== 'sh') space.write(note, body);
    else printed.push(...lines.map((line) => run(space, line, note === 'fails' ? 1 : 0)));
  }
  return { space, printed, shown };
}

function patched(source, [removed, added, ...rest]) {
  if (removed === undefined) return source;
  expect(source).toContain(removed.slice(1));
  return patched(source.replace(removed.slice(1), added.slice(1)), rest);
}

function run({ folder, env }, line, expected) {
  const [program, ...words] = [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const args = program === 'sim' ? [SIM, ...words] : words;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, env, encoding: 'utf8' });
  expect(status, `${line}\n${stdout}${stderr}`).toBe(expected);
  return stdout;
}

test('the tutorial finds what it says, and ends with a gate that holds', () => {
  const { printed, shown } = follow('tutorial.md');
  expect(shown.length).toBeGreaterThan(20);
  expect(shown.filter((line) => !printed.some((output) => output.includes(line)))).toEqual([]);
  const [, before, , , exact, edit, tuned, styles] = printed;
  expect(before).toMatch(/Aim2 Might0 leads with (59|60)\./);
  expect(before).toMatch(/Seat 0 +scores 5[34]\./);
  expect(exact).toMatch(/^ *1 +Aim2 Might0/m);
  expect(edit).toContain('The gap from best to worst narrowed');
  expect(edit).toMatch(/Seat 0 +[\d.]+% +5[3-7]\./);
  expect(tuned).toContain('Changing swing.needs from 8 to 7 and secondPlayerBonus from 0 to 1 meets the targets');
  expect(styles).toMatch(/Score by strategy\n.*\n +finisher +(5[5-9]|[6-9]\d)\./);
  expect(printed.at(-1)).toMatch(/score in seat 0 +5[56]\..* fail/);
});

test('the card tutorial prints what it shows', () => {
  const { printed, shown, space } = follow('card-tutorial.md');
  expect(shown.length).toBeGreaterThan(8);
  expect(shown.filter((line) => !printed.some((output) => output.includes(line)))).toEqual([]);
  expect(space.refusal('new', 'game', 'spells.js', '--cards')).toContain('spells-cards.csv');
  expect(existsSync(join(space.folder, 'spells.js'))).toBe(false);
});

test('the page on worth prints what it shows', () => {
  const [{ 1: commands, 2: shown }] = readFileSync(join(PACKAGE_ROOT, 'docs/worth.md'), 'utf8').matchAll(
    /```sh\n([^`]*)```\s*```text\n([^`]*)/g,
  );
  const space = workspace();
  const printed = commands
    .trim()
    .split('\n')
    .map((line) => run(space, line, 0))
    .join('');
  expect(shown.split('\n').filter((line) => line.trim() !== '…' && !printed.includes(line))).toEqual([]);
});

test('the pages on games, strategies and the library run, and their code fits the built types', () => {
  const space = workspace();
  expect(follow('own-games.md', space).printed).toHaveLength(4);
  expect(follow('own-strategies.md', space).printed).toHaveLength(4);
  const secrets = follow('secrets.md', space);
  expect(secrets.shown.filter((line) => !secrets.printed.some((output) => output.includes(line)))).toEqual([]);
  space.write(
    'peeking.ts',
    `import { defineGame } from 'balancelab';
    export default defineGame({ start: () => ({ mine: 1, theirs: 2 }), step: () => ({ top: [0] }), view: ({ mine }) => ({ mine }),
      strategies: { honest: (view) => view.mine + 1, peeking: (view) => view.theirs } });`,
  );

  const cards = follow('card-lists.md', space);
  expect(cards.shown.filter((line) => !cards.printed.some((output) => output.includes(line)))).toEqual([]);
  expect(follow('dice.md', space).printed[0]).toMatch(/25\.0+%/);

  mkdirSync(join(space.folder, 'node_modules'));
  symlinkSync(PACKAGE_ROOT, join(space.folder, 'node_modules', 'balancelab'), 'junction');
  const [figures] = follow('library.md', space).printed;
  const [played, exact, sixes, sixth] = figures.trim().split(/\s+/).map(Number);
  expect(Math.abs(played - exact)).toBeLessThan(0.02);
  expect(Math.abs(sixes - 1 / 6)).toBeLessThan(0.015);
  expect(sixth).toBeCloseTo(1 / 6, 9);

  space.write('package.json', '{ "type": "module" }');
  space.write(
    'wrong.ts',
    `import { defineGame } from 'balancelab';
    export default defineGame({ rules: { goal: 1 }, start: (_, rules) => ({ left: rules.goal }), step(state) { state.lft--; } });`,
  );
  space.write(
    'wrong-suit.ts',
    `import { sheet } from 'balancelab';
    export const isStar = sheet('cards.csv', { suit: ['sun', 'moon'] }).Copper.suit === 'star';`,
  );
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: [], allowJs: true, checkJs: true };
  space.write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['*.ts', '*.mjs'] }));
  const { stdout } = spawnSync(process.execPath, [join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc')], {
    cwd: space.folder,
    encoding: 'utf8',
  });
  expect(stdout.match(/^\S+(?=\(\d+,\d+\): error)/gm), stdout).toEqual(['peeking.ts', 'wrong-suit.ts', 'wrong.ts']);
  expect(stdout).toContain("Property 'theirs' does not exist");
  expect(stdout).toContain("Property 'lft' does not exist");
});
