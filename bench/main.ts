// npm run bench [-- --rounds N] [WORD…]: times the scenarios whose names have any of the words, or else all of them.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { table } from '../sim/cli/print/style.js';
import { PACKAGE_ROOT } from '../sim/plan/product.js';
import { timeProgram } from './command.js';
import type { Sample, Scenario } from './scenario.js';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' } },
  allowPositionals: true,
});
const scratch = mkdtempSync(join(tmpdir(), 'balancelab-bench-'));

async function loadScenarios(): Promise<Scenario[]> {
  const files = readdirSync(join(PACKAGE_ROOT, 'bench', 'scenarios'));
  const modules: { default: Scenario[] }[] = await Promise.all(files.map((file) => import(`./scenarios/${file}`)));
  const all = modules.flatMap((module) => module.default);
  const chosen = all.filter(({ name }) => positionals.length === 0 || positionals.some((word) => name.includes(word)));
  if (chosen.length === 0) throw new Error(`no scenario has ${positionals.join(' or ')} in its name`);
  return chosen;
}

function compileBaseline(): string {
  const program = join(scratch, 'bout');
  timeProgram(
    process.env.CC ?? 'cc',
    ['-O3', '-march=native', join(PACKAGE_ROOT, 'bench', 'bout.c'), '-o', program],
    scratch,
  );
  return program;
}

function median(numbers: readonly (number | undefined)[]): number | undefined {
  const sorted = numbers.filter((each) => each !== undefined).sort((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function against(value: number | undefined, target: number | undefined, decimals: number): string {
  if (value === undefined) return '';
  return value.toFixed(decimals) + (target === undefined ? '' : ` of ${target}${value > target ? ' MISSED' : ''}`);
}

function row({ name, targets }: Scenario, samples: readonly Sample[], c: number): string[] {
  const seconds = median(samples.map((sample) => sample.seconds)) as number;
  return [
    name,
    seconds.toFixed(2),
    against(seconds / c, targets.c, 2),
    against(median(samples.map(({ megabytes }) => megabytes)), targets.megabytes, 0),
    against(median(samples.map(({ bytesPerGame }) => bytesPerGame)), targets.bytesPerGame, 1),
  ];
}

try {
  const scenarios = await loadScenarios();
  const baseline = compileBaseline();
  const baselineSeconds: number[] = [];
  const samples: Sample[][] = scenarios.map(() => []);
  // Interleaved, so that a slow spell of the machine falls on the baseline and the scenarios alike.
  for (let round = 1; round <= Number(values.rounds); round++) {
    for (const [index, scenario] of scenarios.entries()) {
      console.error(`round ${round} of ${values.rounds}: ${scenario.name}`);
      baselineSeconds.push(timeProgram(baseline, ['1e6'], scratch).seconds);
      const folder = mkdtempSync(join(scratch, 'work-'));
      samples[index].push(await scenario.measure(folder));
      rmSync(folder, { recursive: true });
    }
  }
  const c = median(baselineSeconds) as number;
  const rows = scenarios.map((scenario, index) => row(scenario, samples[index], c));
  console.log(
    `\n${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}. Medians of ${values.rounds}.`,
  );
  console.log(
    `1 C = ${c.toFixed(3)} s\n\n${table('lrrrr', ['Work', 'Seconds', 'C', 'Peak MB', 'Bytes a game'], rows)}`,
  );
  if (rows.flat().some((cell) => cell.endsWith('MISSED'))) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
