import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { SIM, timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

/** The peaks of a process and of all below it, added up. Only Linux tells. */
function peakMegabytes(pid: number): number {
  const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return children.reduce((total, child) => total + peakMegabytes(Number(child)), (kilobytes * 1024) / 1e6);
}

/** Times the last of some requests for the Balance view's data. The first is made the moment the server listens. */
function balance(games: string, opening: 'first' | 'again', targets: Scenario['targets']): Scenario {
  return {
    name: `dashboard: Balance of ${games} games, opened ${opening}`,
    targets,
    async measure(folder) {
      timeSim(['run', '--games', games, '--strategy', 'steady'], folder);
      const server = spawn(process.execPath, [SIM, 'serve', '--port', '0', '--json'], { cwd: folder });
      const exited = once(server, 'exit');
      try {
        const [printed] = await Promise.race([once(server.stdout, 'data'), exited]);
        const open = async (): Promise<void> => {
          const response = await fetch(`${JSON.parse(printed).url}/api/balance`);
          const answer = (await response.json()) as { games?: number; error?: string };
          if (answer.games !== Number(games)) throw new Error(`the Balance view failed: ${answer.error}`);
        };
        if (opening === 'again') await open();
        const started = performance.now();
        await open();
        const seconds = (performance.now() - started) / 1000;
        return { seconds, megabytes: existsSync('/proc') ? peakMegabytes(server.pid as number) : undefined };
      } finally {
        server.kill();
        await exited;
      }
    },
  };
}

export default [
  balance('1e6', 'first', { c: 2 }),
  balance('1e6', 'again', { c: 0.3 }),
  balance('1e7', 'first', { c: 8, megabytes: 1000 }),
];
