import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import type { Sample, Scenario } from './scenario.js';

export const SIM = join(PACKAGE_ROOT, 'dist', 'sim.js');
export const RIVALS = join(PACKAGE_ROOT, 'bench', 'rivals');

/** Node flags that make a process write its peak memory, in kilobytes, as the last thing on its stderr. */
export const REPORT_MEMORY = ['--require', join(PACKAGE_ROOT, 'bench', 'report-memory.cjs')];

/** Times a whole command, from the start of its process to the end. */
export function timeProgram(
  program: string,
  args: readonly string[],
  folder: string,
  env: NodeJS.ProcessEnv = process.env,
): Sample & { stdout: string; stderr: string } {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    env,
    encoding: 'utf8',
    maxBuffer: 1e9,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stderr}`);
  return { seconds, stdout, stderr };
}

/** Compiles one of the rivals in C, unless it is already in the folder, and gives the program. */
export function compiledRival(name: string, folder: string): string {
  const program = join(folder, name);
  const args = ['-O3', '-march=native', join(RIVALS, `${name}.c`), '-o', program];
  if (!existsSync(program)) timeProgram(process.env.CC ?? 'cc', args, folder);
  return program;
}

export function timeSim(args: readonly string[], folder: string): Sample & { stdout: string } {
  const { seconds, stdout, stderr } = timeProgram(process.execPath, [...REPORT_MEMORY, SIM, ...args], folder);
  return { seconds, stdout, megabytes: (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e6 };
}

/** A scenario that is one `sim` command, its words separated by spaces. */
export function command(words: string, targets: Scenario['targets']): Scenario {
  const args = words.split(' ');
  const games = args.includes('--games') ? Number(args[args.indexOf('--games') + 1]) : undefined;
  return {
    name: `sim ${words}`,
    games,
    targets,
    measure(folder) {
      const sample = timeSim(args, folder);
      if (targets.bytesPerGame === undefined) return sample;
      return { ...sample, bytesPerGame: bytesIn(folder) / Number(games) };
    },
  };
}

function bytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => statSync(join(folder, name)));
  return files.reduce((total, file) => total + (file.isFile() ? file.size : 0), 0);
}
