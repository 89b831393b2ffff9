import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { afterThisFile } from './per-file.js';

export const SIM = join(PACKAGE_ROOT, 'dist', 'sim.js');

// What npm and CI set would change the program's wording, colours and side effects.
const { npm_command, FORCE_COLOR, GITHUB_STEP_SUMMARY, ...env } = process.env;

/** An empty folder, with ways to run the built program in it as a user would. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'balancelab test '));
  afterThisFile(() => rmSync(folder, { recursive: true, force: true }));
  const sim = (...args) =>
    spawnSync(process.execPath, [SIM, ...args], { cwd: folder, env, encoding: 'utf8', maxBuffer: 1e9 });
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
