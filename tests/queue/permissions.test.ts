import { beforeAll, describe, expect, test, vi } from 'vitest';
import { makePlan } from '../../sim/plan/make-plan.js';
import { parseAddress } from '../../workers/queue/address.js';
import { RedisConnection } from '../../workers/queue/connection.js';
import { gameThat } from '../plugins/support.js';
import { workspace } from '../support/cli.js';
import { columnsOf } from '../support/play.js';
import {
  freePort,
  inspect,
  NO_REDIS,
  onQueue,
  rowsOf,
  startRedis,
  startSim,
  startWorker,
  urlOf,
  valuesOf,
} from './support.js';

const AS_DOCUMENTED = ['~balancelab:*', '&*', '+@all', '-@dangerous'];

describe.skipIf(NO_REDIS)('a Redis user', () => {
  let port: number;
  let users = 0;
  beforeAll(async () => {
    port = await freePort();
    await startRedis(port);
  });

  const setUser = (name, ...rules) => inspect(urlOf(port), (redis) => redis.acl('SETUSER', name, ...rules));

  /** Each has a database of its own. */
  async function newUser(...rules) {
    const name = `user${++users}`;
    await setUser(name, 'on', '>open-sesame', ...AS_DOCUMENTED, ...rules);
    return { name, url: `redis://${name}:open-sesame@127.0.0.1:${port}/${users}` };
  }

  test('with our keys and no dangerous command plays, passes on a warning, and stops on SIGTERM', async () => {
    const { url } = await newUser();
    const worker = await startWorker(url, ['--allow-plugins']);
    const request = { game: workspace().write('pool.js', gameThat('table.sum(-1, 6);')), games: 10_000, seed: 1 };
    const printed = [vi.spyOn(console, 'error').mockReturnValue(), vi.spyOn(console, 'warn')];
    const local = await columnsOf(request);
    await onQueue(url, async (pool, notices) => {
      expect(await rowsOf(pool, await makePlan(request))).toEqual(valuesOf(local));
      expect(notices).toEqual([]);
    });
    expect(printed.flatMap(({ mock }) => mock.calls)).toEqual([
      [expect.stringContaining(`pool.js:5: game ${local.face.indexOf(1000)} asks for -1 dice`)],
    ]);
    vi.restoreAllMocks();
    expect(await worker.stop('SIGTERM')).toBe(130);
    expect(worker.stderr).toMatch(/^Ready to play[^\n]*\nPlaying [^\n]*\n$/);
  });

  test('with no scripts is told so at once, as a worker and in a run', async () => {
    const { url } = await newUser('-@scripting');
    for (const command of ['worker', 'run']) {
      const sim = startSim(workspace(), [command, '--queue', url]);
      expect(await sim.ended).toBe(1);
      expect(sim.stderr).toMatch(/^error: Redis at \S+ failed: NOPERM [^\n]*'eval'[^\n]*\n$/);
    }
  });

  test('who is denied a command that only BullMQ sends ends a worker with the cause', async () => {
    const worker = startSim(workspace(), ['worker', '--queue', (await newUser('-bzpopmin')).url]);
    expect(await worker.ended).toBe(1);
    expect(worker.stderr).toMatch(/error: Redis at \S+ failed: NOPERM [^\n]*'bzpopmin'[^\n]*\n$/);
  });

  test('who loses scripts later ends a worker with the cause', async () => {
    const { name, url } = await newUser();
    const worker = await startWorker(url, [], { env: { BALANCELAB_QUEUE_SECONDS: '3' } });
    await setUser(name, '-@scripting');
    expect(await worker.ended).toBe(1);
    expect(worker.stderr).toMatch(/error: Redis at \S+ failed: NOPERM [^\n]*'eval(sha)?'[^\n]*\n$/);
  });

  test("is warned of BullMQ's other errors, and carries on", async () => {
    const warnings = [];
    const connection = new RedisConnection(parseAddress((await newUser()).url, {}), (warning) =>
      warnings.push(warning),
    );
    await connection.connect(60);
    connection.onBullError(new Error('could not renew lock for job 1'));
    expect([connection.open, warnings]).toEqual([true, [expect.stringMatching(/^Redis at \S+: could not renew lock/)]]);
    connection.close();
  });
});
