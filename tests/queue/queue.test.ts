import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { beforeAll, describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { PRODUCT_VERSION } from '../../sim/base/product.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { joinBatches } from '../../sim/results/columns.js';
import { readBatches } from '../../sim/store/arrow-read.js';
import { openRun } from '../../sim/store/runs.js';
import { learnAhead } from '../../workers/learn-ahead.js';
import { isSampled, playerOf } from '../../workers/plan-player.js';
import { GameFailure } from '../../workers/play-batch.js';
import { withPool } from '../../workers/pool.js';
import { PREFIX, queueName } from '../../workers/queue/protocol.js';
import { example, gameThat } from '../plugins/support.js';
import { workspace } from '../support/cli.js';
import { columnsOf } from '../support/play.js';
import {
  copyOfProduct,
  freePort,
  inspect,
  NO_REDIS,
  onQueue,
  PASSWORD,
  rowsOf,
  startRedis,
  startSim,
  startWorker,
  until,
  urlOf,
  valuesOf,
} from './support.js';

if (NO_REDIS) process.stderr.write("The queue's tests are skipped: there is no redis-server on the PATH.\n");

const planOf = (request) => makePlan({ seed: 1, ...request });
const localRows = async (request) => valuesOf(await columnsOf(request));

/** Every key but the few that BullMQ keeps for a queue, which do not grow. */
const keysIn = async (redis) =>
  (await redis.keys('*')).filter((key) => !/:(id|meta|events|marker|stalled|stalled-check)$/.test(key));

const isIdle = async (redis) => (await redis.keys('*')).every((key) => !/:(wait|active)$/.test(key));

describe.skipIf(NO_REDIS)('with a real Redis', () => {
  let port: number;
  let databases = 0;
  /** A queue that no other test uses. */
  const freshUrl = () => urlOf(port, ++databases);
  beforeAll(async () => {
    port = await freePort();
    await startRedis(port);
  });

  describe('and two workers, of which one runs plugins', () => {
    let url: string;
    let workers: Awaited<ReturnType<typeof startWorker>>[];
    beforeAll(async () => {
      url = freshUrl();
      workers = await Promise.all([startWorker(url), startWorker(url, ['--allow-plugins'])]);
    });

    test('several plans at once have the rows that they have locally', async () => {
      const requests = [
        { games: 20_000, strategies: ['steady'] },
        { game: 'bakehouse', mode: 'tour', games: 2 },
        { game: 'bakehouse', games: 40 },
        { game: 'slaughterbowl', games: 20, strategies: ['random'] },
      ];
      const plans = await Promise.all(requests.map(planOf));
      const queued = await onQueue(url, (pool) => Promise.all(plans.map((plan) => rowsOf(pool, plan))));
      expect(queued).toEqual(await Promise.all(requests.map(localRows)));
    });

    test('workers solve for themselves where a side plays perfectly', async () => {
      const entrants = ['Bludgeon,strategy=optimal', 'Crazy Joe,strategy=random'];
      const request = { games: 300, entrants, set: ['timeLimit=4'] };
      const queued = await onQueue(url, async (pool) => rowsOf(pool, await planOf(request), { from: 100 }));
      expect(queued).toEqual(
        await withPool({ workers: 1 }, async (pool) => rowsOf(pool, await planOf(request), { from: 100 })),
      );
    });

    test('a learned player and the bans of a study travel with their plan', async () => {
      const bans = { each: [{ options: ['pin'] }], standIns: [] };
      const asked = await planOf({ games: 300, entrants: ['Bludgeon', 'Crazy Joe'], strategies: ['learned:0.002'] });
      await withPool({ workers: 1 }, async (local) => {
        const plan = { ...(await learnAhead(asked, local, {})), bans };
        expect(await onQueue(url, (pool) => rowsOf(pool, plan))).toEqual(await rowsOf(local, plan));
      });
    });

    test('a plugin is played by the worker that allows it, and the other is named', async () => {
      const request = { game: example('pig.ts'), games: 500 };
      await onQueue(url, async (pool, notices) => {
        expect(await rowsOf(pool, await planOf(request))).toEqual(await localRows(request));
        expect(notices).toEqual([expect.stringMatching(/^warning: worker \d+ .*pig.ts.* without --allow-plugins$/)]);
      });
      expect(workers[0].stderr).not.toContain('pig');
    });

    test('a game that fails is named as it is locally', async () => {
      const request = { game: workspace().write('broken.ts', gameThat('throw new Error("oops");')), games: 20_000 };
      const here = await localRows(request).catch((error) => error);
      const there = await onQueue(url, async (pool) => rowsOf(pool, await planOf(request))).catch((error) => error);
      expect(there).toBeInstanceOf(GameFailure);
      expect(there.message).toBe(here.message);
    });

    test('--strict reaches the workers', async () => {
      const number = range(5000).findLast((game) => !isSampled(game));
      const writingOn = (face) => ({
        games: number + 1,
        game: workspace().write(
          'late.js',
          `export default { start: () => ({ face: 0, n: 0 }), measures: { face: (s) => s.face },
          step(s, table) { s.face = table.roll(1e6); table.choose(0, [1]); return { top: [0] }; },
          strategies: { only(s) { if (s.face === ${face}) s.n++; return 1; } } };`,
        ),
      });
      const [face] = (await playerOf(await planOf(writingOn(0)))).play(number, 1, 'all').columns.face;
      const play = async (pool) => rowsOf(pool, await planOf(writingOn(face)), { from: number });
      expect(await onQueue(url, play)).toContain(`face: ${face}`);
      await expect(onQueue(url, play, { strict: true })).rejects.toThrow('wrote to the state');
    });

    test('a malformed job is dropped, and the workers carry on', async () => {
      await inspect(url, (connection) =>
        new Queue(queueName(false), { connection, prefix: PREFIX }).add(
          'batch',
          { file: 'a.js' },
          { removeOnFail: true },
        ),
      );
      await until(() => workers.some(({ stderr }) => stderr.includes('warning: a job is malformed')));
    });

    test("Redis holds only the batches in flight, however slowly they are taken, and none when it's over", async () => {
      const plan = await planOf({ games: 1e12, strategies: ['steady'] });
      await inspect(url, async (redis) => {
        const jobsEver = async () => Number(await redis.get(`${PREFIX}:${queueName(false)}:id`));
        const before = await jobsEver();
        await onQueue(url, async (pool) => {
          let [taken, mostJobs] = [0, 0];
          for await (const _ of pool.play(plan)) {
            mostJobs = Math.max(mostJobs, (await redis.keys(`${PREFIX}:${queueName(false)}:*[0-9]`)).length);
            if (++taken === 16) break;
            // Nothing more is asked for while a batch is held up here, so the workers run dry.
            if (taken === 4) await until(() => isIdle(redis));
            expect((await jobsEver()) - before).toBeLessThanOrEqual(taken + 8);
          }
          // Eight in flight for two threads, and up to four that have sent their results and are being closed.
          expect(mostJobs).toBeGreaterThan(0);
          expect(mostJobs).toBeLessThanOrEqual(12);
        });
        await until(async () => (await keysIn(redis)).every((key) => /:(workers|inbox:.*)$/.test(key)));
        for (const key of await keysIn(redis)) expect(await redis.ttl(key), key).toBeGreaterThan(0);
        // What stays for good is BullMQ's log of events, which is trimmed and holds no results.
        expect(await redis.memory('USAGE', `${PREFIX}:${queueName(false)}:events`)).toBeLessThan(50_000);
      });
    });

    test('a submitter that is killed leaves only what expires', async () => {
      const run = startSim(workspace(), ['run', '--games', '1e10', '--strategy', 'random', '--queue', url]);
      await inspect(url, async (redis) => {
        await until(async () => !(await isIdle(redis)));
        await run.stop();
        await until(async () => (await keysIn(redis)).every((key) => /:(workers|inbox:.*|plan:.*)$/.test(key)));
        expect(await redis.keys('*:plan:*')).toHaveLength(1);
        for (const key of await keysIn(redis)) expect(await redis.ttl(key), key).toBeGreaterThan(0);
      });
    });

    test('jobs and results that Redis loses are played again', async () => {
      const request = { games: 20_000, strategies: ['steady'] };
      const plan = await planOf(request);
      const rows = await onQueue(url, (pool) =>
        inspect(url, async (redis) => {
          const queue = new Queue(queueName(false), { connection: redis, prefix: PREFIX });
          await queue.pause();
          const playing = rowsOf(pool, plan);
          await until(async () => (await queue.count()) > 0);
          await redis.flushdb();
          return playing;
        }),
      );
      expect(rows).toEqual(await localRows(request));
    });

    test('Ctrl-C stops the workers, which both had a share', async () => {
      expect(await Promise.all(workers.map((worker) => worker.stop('SIGINT')))).toEqual([130, 130]);
      for (const { stdout, stderr } of workers) {
        expect(JSON.parse(stdout).games).toBeGreaterThan(0);
        expect(stdout + stderr).not.toContain(PASSWORD);
      }
      expect(await inspect(url, (redis) => redis.exists(`${PREFIX}:workers`))).toBe(0);
    });
  });

  test('workers that are killed or stopped in the middle of a batch lose and repeat nothing', async () => {
    const [url, space] = [freshUrl(), workspace()];
    const hangs = `let played = 0;
      export default {
        start: () => ({ face: 0 }),
        step(state, table) {
          if (++played === Number(process.env.HANG_IN_GAME)) {
            require('node:fs').writeFileSync(process.env.HUNG, '');
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
          }
          state.face = table.roll(1000);
          return { top: [state.face % 2] };
        },
        measures: { face: (state) => state.face },
      };`;
    const request = { game: space.write('hangs.ts', hangs), games: 30_000 };
    const hangAndEnd = async (signal, settings) => {
      const HUNG = join(space.folder, signal);
      const env = { HUNG, BALANCELAB_PLUGIN_SECONDS: '1000', ...settings };
      const worker = await startWorker(url, ['--allow-plugins'], { env });
      await until(() => existsSync(HUNG));
      return worker.stop(signal);
    };
    await onQueue(url, async (pool, notices) => {
      const playing = rowsOf(pool, await planOf(request));
      await until(() => notices.length > 0);
      expect(notices[0]).toBe(
        `Waiting for a worker. Start one with: sim worker --queue ${url.replace(/:\w+-\w+@/, '')} --allow-plugins`,
      );
      await hangAndEnd('SIGKILL', { HANG_IN_GAME: '100', BALANCELAB_QUEUE_SECONDS: '1' });
      await inspect(url, async (redis) => {
        expect(await redis.llen(`${PREFIX}:${queueName(true)}:active`)).toBeGreaterThan(0);
        // Its locks would last an hour, so its batches are played only if it hands them back.
        expect(await hangAndEnd('SIGINT', { HANG_IN_GAME: '1', BALANCELAB_QUEUE_SECONDS: '3600' })).toBe(130);
        // It has also put off the next search for stalled jobs.
        await redis.del(`${PREFIX}:${queueName(true)}:stalled-check`);
      });
      const last = await startWorker(url, ['--allow-plugins'], { env: { BALANCELAB_QUEUE_SECONDS: '1' } });
      expect(await playing).toEqual(await localRows(request));
      await last.stop();
    });
  });

  test('a run that every worker refuses fails with their reasons', async () => {
    const url = freshUrl();
    const { sim } = copyOfProduct({ version: '99.0.0' });
    const workers = await Promise.all([startWorker(url), startWorker(url, ['--allow-plugins'], { sim })]);
    await onQueue(url, async (pool) => {
      const { message } = await rowsOf(pool, await planOf({ game: example('pig.ts') })).catch((error) => error);
      expect(message).toMatch(/^every worker refuses: /);
      expect(message).toContain('pig.ts, since it was started without --allow-plugins');
      expect(message).toContain(`has version 99.0.0 of balancelab, not ${PRODUCT_VERSION}`);
      expect(await rowsOf(pool, await planOf({ games: 500, strategies: ['steady'] }))).toEqual(
        await localRows({ games: 500, strategies: ['steady'] }),
      );
    });
    await Promise.all(workers.map((worker) => worker.stop('SIGINT')));
    expect(workers.map(({ stdout }) => JSON.parse(stdout).games)).toEqual([500, 0]);
  });

  test('a wrong or missing password is named as the cause', async () => {
    const plan = await planOf({});
    const failureAt = (url) => onQueue(url, (pool) => rowsOf(pool, plan)).catch(({ message }) => message);
    const at = `cannot reach Redis at redis://127.0.0.1:${port}`;
    expect(await failureAt(`redis://:guess@127.0.0.1:${port}`)).toBe(`${at}: the user or the password is wrong`);
    expect(await failureAt(`redis://127.0.0.1:${port}`)).toMatch(
      /needs a password; give it in BALANCELAB_QUEUE_PASSWORD/,
    );
  });

  test('a run outlasts a Redis that is unreachable, a Redis that is lost, and Ctrl-C', async () => {
    const [space, ownPort] = [workspace(), await freePort()];
    const url = urlOf(ownPort);
    const said = [];
    const start = (args, env = {}) => said[said.push(startSim(space, [...args, '--queue', url], { env })) - 1];
    const request = ['--games', '20000', '--seed', '1', '--strategy', 'steady'];

    const unreachable = start(['run', ...request]);
    expect(await unreachable.ended).toBe(1);
    expect(unreachable.stderr).toMatch(
      /^error: cannot reach Redis at redis:\/\/127.0.0.1:\d+\/0: .*refused.*resume.*\n$/,
    );

    let redis = await startRedis(ownPort);
    const interrupted = start(['resume']);
    await interrupted.says('Waiting for a worker');
    expect(await interrupted.stop('SIGINT')).toBe(130);

    const [worker, cutOff] = [
      await startWorker(urlOf(ownPort)),
      () => start(['resume'], { BALANCELAB_QUEUE_SECONDS: '3' }),
    ];
    const lost = await inspect(url, async (connection) => {
      const queue = new Queue(queueName(false), { connection, prefix: PREFIX });
      await queue.pause();
      const resumed = cutOff();
      await until(async () => (await queue.count()) > 0);
      return resumed;
    });
    await redis.stop();
    expect(await lost.ended).toBe(1);
    expect(lost.stderr).toMatch(/^error: lost Redis at .*: no answer for 3 s.*resume.*\n$/);

    redis = await startRedis(ownPort);
    const finished = start(['resume', '--json']);
    expect(await finished.ended, finished.stderr).toBe(0);
    const [queued, local] = [JSON.parse(finished.stdout).path, space.json('run', ...request, '--workers', '1').path];
    const storedRows = (path) => valuesOf(joinBatches([...readBatches(openRun(path))]).columns);
    expect(storedRows(queued)).toEqual(storedRows(local));

    await Promise.all([worker.stop(), redis.stop()]);
    const stored = readdirSync(queued).map((name) => readFileSync(join(queued, name), 'latin1'));
    expect([...stored, ...[...said, worker].map(({ stdout, stderr }) => stdout + stderr)].join()).not.toContain(
      PASSWORD,
    );
  });
});
