import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const here = workspace();
const COMMANDS = [
  ...here
    .text('--help')
    .split('Commands:')[1]
    .split('\n\n')[0]
    .matchAll(/^ {2}(\w+)/gm),
]
  .map(([, name]) => name)
  .filter((name) => name !== 'help');

test.each(COMMANDS)('sim %s has --help with examples, --json and --data', (command) => {
  expect(here.text(command, '--help')).toMatch(
    new RegExp(`--json[\\s\\S]+--data[\\s\\S]+Examples:\\n  sim ${command}`),
  );
});

test('an unknown command is refused with the nearest', () => {
  expect(COMMANDS).toContain('report');
  expect(here.refusal('reprot')).toContain('Did you mean report?');
});

test('with no runs, commands say how to make one', () => {
  expect(here.json('runs')).toEqual([]);
  expect(here.refusal('report')).toContain('make one with "sim run"');
});

test('sim games lists modes, rosters and strategies', () => {
  const [{ name, modes }] = here.json('games');
  expect(name).toBe('wrestlefest');
  expect(modes[0]).toMatchObject({ name: 'singles', defaultStrategy: 'tactician' });
  expect(modes[0].roster).toContainEqual({ name: 'Amazing Grace', build: 'Spd3 Str0 Sta1' });
  expect(here.text('games')).toMatch(/royale +3 to 30 sides/);
});

test('sim rules marks every value with its origin', () => {
  const text = here.text('rules', '--set', 'cage.hits=40');
  expect(text).toMatch(/^timeLimit +40 +stated$/m);
  expect(text).toMatch(/^tag.maxTurns +200 +ours$/m);
  expect(text).toMatch(/^cage.hits +40 +changed$/m);
  expect(text).toMatch(/7 +Arm Bar +hit +1 +false +false +stated$/m);
  expect(text).toMatch(/8 +Knee Lift .+ result stated; the rest ours$/m);
});
