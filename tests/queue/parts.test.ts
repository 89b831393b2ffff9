import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { PRODUCT_VERSION } from '../../sim/base/product.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { GAME_NAMES, loadGame } from '../../sim/plan/registry.js';
import { hashOf } from '../../sim/plugins/bundles.js';
import { BatchSizer } from '../../workers/backend.js';
import { parseAddress, withoutPassword } from '../../workers/queue/address.js';
import { encodeResult, parseQueuedPlan, resultDecoderFor } from '../../workers/queue/protocol.js';
import { batchLimits, maxInFlightFor } from '../../workers/queue/submitter.js';
import { workspace } from '../support/cli.js';
import { columnsOf } from '../support/play.js';
import { copyOfProduct, startSim } from './support.js';

describe('the URL', () => {
  test.each([
    ['redis://host', { host: 'host', port: 6379, db: 0, secure: false, password: undefined, shown: 'redis://host' }],
    ['rediss://ann:p%40ss@[::1]:7/2', { host: '::1', port: 7, db: 2, secure: true, username: 'ann', password: 'p@ss' }],
    ['redis://ann:p@ss@host', { username: 'ann', password: 'p@ss', shown: 'redis://ann:@host' }],
    ['redis://secret@host:7', { username: undefined, password: 'secret', shown: 'redis://host:7' }],
  ])('%s', (url, address) => expect(parseAddress(url, {})).toMatchObject(address));

  test('takes its password from the environment, unless it has one', () => {
    const env = { BALANCELAB_QUEUE_PASSWORD: 'a/b#c' };
    expect(parseAddress('redis://ann:@host', env)).toMatchObject({ username: 'ann', password: 'a/b#c' });
    expect(parseAddress('redis://:own@host', env).password).toBe('own');
  });

  test.each(['host:6379', 'http://host', 'redis://', 'redis://host/x', 'redis://host?password=a', 'redis://:%@host'])(
    '%s is refused',
    (url) => expect(() => parseAddress(url, {})).toThrow(InputError),
  );

  test('never shows its password, whatever is in that', () => {
    const junk = fc.string({ unit: fc.constantFrom(...'a1 :/@?#%\n') });
    fc.assert(
      fc.property(fc.constantFrom('', 'ann'), junk, junk, (user, before, after) => {
        const url = `redis://${user}:${before}SECRET${after}@host:7`;
        expect(withoutPassword(`--queue=${url}`)).toBe(`--queue=redis://${user && 'ann:@'}host:7`);
        try {
          const { shown, host } = parseAddress(url, {});
          expect(shown + host).not.toContain('SECRET');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).not.toContain('SECRET');
        }
      }),
    );
  });

  test('is refused where it cannot be used, without its password', () => {
    const { refusal } = workspace();
    const url = 'redis://:SECRET@host';
    expect(refusal('runs', `--queue=${url}`)).toBe("error: unknown option '--queue=redis://host'");
    expect(refusal('solve', '--queue', url)).toMatch(/--queue: exact odds are worked out on this machine/);
    expect(refusal('run', '--queue', url, '--workers', '2')).toMatch(/--workers cannot be used with --queue/);
  });
});

describe("a worker's reading of a plan", () => {
  const open = (plan, allowPlugins = false, rest = {}) =>
    parseQueuedPlan(JSON.stringify({ version: PRODUCT_VERSION, plan, bundles: [], ...rest }), allowPlugins);

  test('accepts every built-in mode', async () => {
    for (const game of GAME_NAMES) {
      for (const mode of Object.keys((await loadGame(game)).modes)) {
        const plan = await makePlan({ game, mode });
        expect(await open(plan)).toEqual(plan);
      }
    }
  });

  test('refuses other versions, and what is malformed', async () => {
    const plan = await makePlan({});
    await expect(open(plan, false, { version: '99.0.0' })).rejects.toThrow('of balancelab, not 99.0.0');
    await expect(open({ ...plan, versions: { ...plan.versions, dice: 0 } })).rejects.toThrow('not those that the plan');
    await expect(open({ ...plan, description: { ...plan.description, measures: [] } })).rejects.toThrow('not those');
    await expect(open({ ...plan, rules: {} })).rejects.toThrow('the rules are not valid');
    await expect(open({ ...plan, seats: -1 })).rejects.toThrow('malformed');
    await expect(parseQueuedPlan('{', true)).rejects.toThrow('malformed');
  });

  test('runs no file of its machine, and no code without leave', async () => {
    const space = workspace();
    const trace = join(space.folder, 'ran');
    const code = `require('node:fs').writeFileSync(${JSON.stringify(trace)}, '');`;
    const [file, hash, plan] = [space.write('local.cjs', code), hashOf(code), await makePlan({})];
    const entrants = plan.entrants.map((entrant) => ({ ...entrant, strategy: file }));
    const asPlugin = { ...plan, versions: { ...plan.versions, plugins: [{ kind: 'game', file, hash }] } };
    await expect(open({ ...plan, game: file }, true)).rejects.toThrow('unknown game');
    await expect(open({ ...plan, entrants }, true)).rejects.toThrow('unknown strategy');
    await expect(open(asPlugin, true)).rejects.toThrow('this needs');
    await expect(open(asPlugin, false, { bundles: [{ file, hash, code }] })).rejects.toThrow('--allow-plugins');
    expect(existsSync(trace)).toBe(false);
    await expect(open(asPlugin, true, { bundles: [{ file, hash, code }] })).rejects.toThrow('no default export');
    expect(existsSync(trace)).toBe(true);
  });
});

test('a submitter takes only the results that it ordered', async () => {
  const [order, columns] = [{ first: 0, count: 50 }, await columnsOf({ games: 50 })];
  const decode = resultDecoderFor(await makePlan({}));
  const payloadOf = (changes) =>
    encodeResult({ batch: { ...order, columns: { ...columns, ...changes } }, milliseconds: 1 });
  const widened = { attacks: new Float64Array(50).fill(0.5) };
  expect((await decode(await payloadOf(widened), order)).batch).toEqual({
    ...order,
    columns: { ...columns, ...widened },
  });

  const payload = await payloadOf({});
  await expect(decode(payload, { first: 50, count: 50 })).rejects.toThrow(
    'games 50 to 99 came back from the queue damaged',
  );
  await expect(decode(payload.subarray(0, -1), order)).rejects.toThrow('damaged');
  await expect(decode(Buffer.from(payload.with(200, payload[200] ^ 1)), order)).rejects.toThrow('damaged');
  for (const [changes, cause] of [
    [{ extra: new Uint8Array(50) }, 'other columns'],
    [{ attacks: new Uint8Array(51) }, /impossible|length/],
    [{ attacks: new Float64Array(50).fill(NaN) }, 'attacks has an impossible value'],
    [{ entrant_1: new Uint8Array(50).fill(15) }, 'entrant_1 has an impossible value'],
    [{ result_0: new Int16Array(50).fill(-1) }, 'result_0 has an impossible value'],
  ]) {
    await expect(decode(await payloadOf(changes), order)).rejects.toThrow(cause);
  }
});

test('batches are longer over a slow network, and smaller among many threads', () => {
  const sizeFor = (gamesPerMillisecond, { threads = 2, roundTrip = 1 }, remaining = 1e12) => {
    const sizer = new BatchSizer(8, 32);
    sizer.observe(1000 * gamesPerMillisecond, 1000);
    return sizer.next(remaining, batchLimits(32, threads, roundTrip));
  };
  expect(sizeFor(1, {})).toBe(250);
  expect(sizeFor(1, { roundTrip: 100 })).toBe(3000);
  expect(sizeFor(1, {}, 400)).toBe(100);
  expect(sizeFor(1 / 1000, {})).toBe(1);
  for (const threads of [2, 100, 5000]) {
    expect(32 * sizeFor(1000, { threads }) * maxInFlightFor(threads)).toBeLessThanOrEqual(2 ** 26);
  }
});

test('a run whose threads cannot start fails, and does not hang', async () => {
  const copy = copyOfProduct();
  const failure = async () => {
    const run = startSim(workspace(), ['run', '--games', '1000', '--workers', '2'], { sim: copy.sim });
    expect(await run.ended).toBe(1);
    return run.stderr;
  };
  rmSync(join(copy.folder, 'dist', 'worker.cjs'));
  expect(await failure()).toMatch(/^error: .*worker\.js.*\n$/);
  copy.write('dist/worker.cjs', 'process.exit(3);');
  expect(await failure()).toMatch(/^error: .*worker.*\n$/);
});
