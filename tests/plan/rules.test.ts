import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { rulesSheet } from '../../sim/catalogue/rules.js';
import { workspace } from '../support/cli.js';

const { write } = workspace();
const sheet = (request) => rulesSheet({ game: 'wrestlefest', ...request });

describe('overlays', () => {
  test('maps merge, lists replace, later layers win and --set comes last', async () => {
    const file = write(
      'house.yaml',
      'game: wrestlefest\nbruteForce: {hits: 3}\ntimeLimit: 9\npin: [{from: 0, need: 7}]\n',
    );
    const { rules, changes } = await sheet({
      set: ['timeLimit=30', 'pin.1={from: 5, need: 9}'],
      rules: [file, { timeLimit: 20 }, 'worked-example'],
    });
    expect(rules).toMatchObject({ bruteForce: { target: 6, hits: 3 }, timeLimit: 30, immediatePin: true });
    expect(rules.pin).toEqual([
      { from: 0, need: 7 },
      { from: 5, need: 9 },
    ]);
    expect(changes).toContainEqual({ key: 'timeLimit', from: 40, to: 30, source: '--set timeLimit=30' });
    expect(changes).toContainEqual({ key: 'bruteForce.hits', from: 1, to: 3, source: file });
  });

  test('--set reaches into lists and tables', async () => {
    const { changes } = await sheet({ set: ['pin.2.need=7', 'attacks.normal.7={hits: 2}'] });
    expect(changes.map(({ key, to }) => [key, to])).toEqual([
      ['attacks.normal.7.hits', 2],
      ['pin.2.need', 7],
    ]);
  });

  test("a value is the author's, ours, or changed", async () => {
    const { values } = await sheet({ set: ['cage.hits=50', 'timeLimit=40'] });
    expect(Object.fromEntries(values.map(({ key, origin }) => [key, origin]))).toMatchObject({
      timeLimit: 'stated',
      'cage.hits': 'changed',
      'tag.healing': 'stated',
      'tag.maxTurns': 'ours',
      'attacks.normal.7.hits': 'stated',
      'attacks.normal.8.hits': 'ours',
      'attacks.normal.8.result': 'stated',
      'pin.0.need': 'stated',
      'pin.1.need': 'ours',
    });
  });
});

describe('bad rules', () => {
  const refusal = async (request) => {
    const error = await sheet(request).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  };

  test.each([
    ['bruteforce.hits=2', 'unknown rules key "bruteforce"; did you mean "bruteForce"?'],
    ['pin.1.ned=2', 'unknown rules key "pin.1.ned"; did you mean "need"?'],
    ['attacks.normal.13.hits=2', 'unknown rules key "attacks.normal.13"'],
    ['__proto__.polluted=1', 'unknown rules key "__proto__.polluted"'],
    ['timeLimit=-1', 'timeLimit must be at least 0, not -1'],
    ['timeLimit=2.5', 'timeLimit must be a whole number, not 2.5'],
    ['immediatePin=yes', 'immediatePin must be true or false, not "yes"'],
    ['attacks.ropes.4.result=hitt', 'attacks.ropes.4.result cannot be "hitt"; did you mean "hit"?'],
    ['attacks.ropes.4.result={toString: 1}', 'toString cannot be a key'],
    ['pin.20.need=7', 'pin is a list, with places 0 to 8'],
    ['pin.9.need=7', 'pin.9.from is missing'],
    ['pin.1.from=50', 'pin.2.from must be more than 50, the row before'],
    ['pin=[]', 'pin must have a length of at least 1'],
    ['timeLimit.hits=1', 'timeLimit is a single value, with no key "hits" inside it'],
    ['timeLimit', 'write it as KEY=VALUE'],
    ['timeLimit=', 'write it as KEY=VALUE'],
  ])('--set %s', async (setting, cause) => {
    expect(await refusal({ set: [setting] })).toContain(`--set ${setting}: ${cause}`);
  });

  test.each([
    ['timeLimit: 30\ncage:\n  hitz: 3\n', ':3: unknown rules key "cage.hitz"; did you mean "hits"?'],
    ['pin:\n  - {from: 0, need: 4}\n  - {from: 5, need: x}\n', ':3: pin.1.need must be a number, not "x"'],
    ['timeLimit: 30\ntimeLimit: 20\n', ':2: the key "timeLimit" is given twice'],
    ['\ngame: bakehouse\n', ':2: these rules are for bakehouse, not wrestlefest'],
    ['timeLimit: 3\n---\ntimeLimit: 4\n', ':2: a second document starts here'],
    ['cage.hits: 3\n', ':1: unknown rules key "cage.hits"; in a file, nest the keys'],
    ['# nothing\n', ': is empty'],
    ['- 1\n', ': must be a map of rules keys'],
    ['cage: &a {hits: *a}\n', ':1: the alias *a is inside what it stands for'],
  ])('a file of %j', async (text, cause) => {
    const file = write('bad.yaml', text);
    expect(await refusal({ rules: [file] })).toContain(file + cause);
  });

  test('a missing file or variant', async () => {
    expect(await refusal({ rules: ['nowhere.yaml'] })).toBe('cannot read nowhere.yaml: no such file or directory');
    expect(await refusal({ rules: ['worked'] })).toContain('did you mean "worked-example"?');
  });
});
