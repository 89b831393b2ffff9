import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { expect } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { afterThisFile } from './per-file.js';

export const SIM = join(PACKAGE_ROOT, 'dist', 'sim.js');

// What npm and CI set would change the program's wording, colours and side effects.
const { npm_command, FORCE_COLOR, GITHUB_STEP_SUMMARY, ...ENV } = process.env;

function startResident() {
  const { port1, port2: port } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { sim: SIM, env: ENV, port, answered };
  new Worker(new URL('relay.mjs', import.meta.url), { workerData, transferList: [port], execArgv: [] }).unref();
  return (folder, args) => {
    Atomics.store(answered, 0, 0);
    port1.postMessage({ folder, args: args.map(String) });
    Atomics.wait(answered, 0, 0);
    return receiveMessageOnPort(port1).message;
  };
}

let resident: ReturnType<typeof startResident>;

/** Even when refused, these leave their process unfit for other commands. */
const SERVERS = ['serve', 'worker'];

/** A process remembers the plugins that it has run, and these tests are about when it may run one. */
const aboutPlugins = () => /[\\/]tests[\\/]plugins[\\/]/.test(expect.getState().testPath);

/**
 * An empty folder, with ways to run the built program in it as a user would. Commands that are waited for share a
 * resident process, unless `fresh` is set or `env` has been changed.
 */
export function workspace({ fresh = aboutPlugins() } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'balancelab test '));
  afterThisFile(() => rmSync(folder, { recursive: true, force: true }));
  const env = { ...ENV };
  const sim = (...args) => {
    if (fresh || SERVERS.includes(args[0]) || !isDeepStrictEqual(env, ENV))
      return spawnSync(process.execPath, [SIM, ...args], { cwd: folder, env, encoding: 'utf8', maxBuffer: 1e9 });
    resident ??= startResident();
    return resident(folder, args);
  };
  return {
    folder,
    env,
    runs: join(folder, 'data', 'runs'),
    sim,
    start: (...args) => spawn(process.execPath, [SIM, ...args], { cwd: folder, env }),
    /** Runs a command that must succeed, and gives its text. */
    text(...args) {
      const { status, stdout, stderr } = sim(...args);
      expect(status, stderr).toBe(0);
      return stdout;
    },
    json(...args) {
      return JSON.parse(this.text(...args, '--json'));
    },
    /** Runs a command that must be refused as bad input, and gives its one line. */
    refusal(...args) {
      const { status, stdout, stderr } = sim(...args);
      expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' });
      expect(stderr).toMatch(/^error: [^\n]+\n$/);
      return stderr.trim();
    },
    write(name, contents) {
      const file = join(folder, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, contents);
      return file;
    },
  };
}
