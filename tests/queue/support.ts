import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { vi } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { joinBatches } from '../../sim/results/columns.js';
import { Pool } from '../../workers/pool.js';
import { parseAddress } from '../../workers/queue/address.js';
import { Submitter } from '../../workers/queue/submitter.js';
import { SIM, workspace } from '../support/cli.js';
import { afterThisFile } from '../support/per-file.js';

export const PASSWORD = 'hunter2-sesame';

/** Under CI the tests run regardless, and fail. */
export const NO_REDIS = !process.env.CI && spawnSync('redis-server', ['--version']).error !== undefined;

export const until = (condition) => vi.waitUntil(condition, { timeout: 150_000, interval: 25 });

function launch(program, args, options) {
  const child = spawn(program, args, options);
  afterThisFile(() => child.kill('SIGKILL'));
  const running = {
    stdout: '',
    stderr: '',
    ended: once(child, 'close').then(([status]) => status),
    says: (text) =>
      until(() => {
        const said = running.stdout + running.stderr;
        if (said.includes(text)) return true;
        if (child.pid === undefined || child.stderr.closed) throw new Error(`${program} ended, having said: ${said}`);
        return false;
      }),
    stop(signal = 'SIGKILL') {
      child.kill(signal);
      return running.ended;
    },
  };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (text) => {
      running[stream] += text;
    });
  }
  return running;
}

/** A loopback port that was open a moment ago, and is now closed. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const urlOf = (port, database = 0) => `redis://:${PASSWORD}@127.0.0.1:${port}/${database}`;

export async function startRedis(port) {
  const settings = ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD];
  const server = launch('redis-server', settings, { cwd: workspace().folder });
  await server.says('Ready to accept connections');
  return server;
}

/** Looks into Redis, as its keeper might. */
export async function inspect(url, look) {
  const redis = new Redis(url);
  try {
    return await look(redis);
  } finally {
    redis.disconnect();
  }
}

export function startSim(space, args, { env = {}, sim = SIM } = {}) {
  return launch(process.execPath, [sim, ...args], { cwd: space.folder, env: { ...space.env, ...env } });
}

/** In a folder of its own, so that it shares no file with the submitter. */
export async function startWorker(url, flags = [], options = {}) {
  const worker = startSim(workspace(), ['worker', '--queue', url, '--workers', '1', '--json', ...flags], options);
  await worker.says('Ready');
  return worker;
}

/** Runs some work with a pool that plays on the queue, and with the list of what that tells the user. */
export function onQueue(url, work, { strict = false } = {}) {
  const notices = [];
  const submitter = new Submitter(parseAddress(url, {}), (notice) => notices.push(notice));
  return new Pool({ workers: 1, strict, v8Flags: [], remote: submitter }).closeAfter((pool) => work(pool, notices));
}

/** A column may be narrower in one batch than in another, so its values are what counts. */
export const valuesOf = (columns) => Object.entries(columns).map(([name, column]) => `${name}: ${column.join()}`);

export async function rowsOf(pool, plan, options = {}) {
  const batches = [];
  for await (const batch of pool.play(plan, options)) batches.push(batch);
  return valuesOf(joinBatches(batches).columns);
}

/** Another installation of the program, to be tampered with. */
export function copyOfProduct(changes = {}) {
  const space = workspace();
  const filter = (path) => !/(types|browser)$/.test(path);
  cpSync(join(PACKAGE_ROOT, 'dist'), join(space.folder, 'dist'), { recursive: true, filter });
  for (const name of ['data', 'node_modules'])
    symlinkSync(join(PACKAGE_ROOT, name), join(space.folder, name), 'junction');
  const manifest = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  space.write('package.json', JSON.stringify({ ...manifest, ...changes }));
  return { ...space, sim: join(space.folder, 'dist', 'sim.js') };
}
