// npm run bench [-- --rounds N] [WORD…]: times the scenarios whose names have any of the words, or else all of them.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import { compiledRival, timeProgram } from './command.js';
import { figureLines, MISSED, median, ratioLines, timesTable } from './results.js';
import type { Sample, Scenario } from './scenario.js';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const scratch = mkdtempSync(join(tmpdir(), 'balancelab-bench-'));

async function loadScenarios(): Promise<Scenario[]> {
  const files = readdirSync(join(PACKAGE_ROOT, 'bench', 'scenarios'));
  const modules: { default: Scenario[] }[] = await Promise.all(files.map((file) => import(`./scenarios/${file}`)));
  const all = modules.flatMap((module) => module.default);
  const chosen = all.filter(({ name }) => positionals.length === 0 || positionals.some((word) => name.includes(word)));
  if (chosen.length === 0) throw new Error(`no scenario has ${positionals.join(' or ')} in its name`);
  const yardsticks = chosen.flatMap(({ ratios = [] }) => ratios.map(({ to }) => to));
  // Work that is judged by a ratio runs just after its yardstick, while the machine is much as it was.
  const placeOf = (scenario: Scenario): number =>
    scenario.ratios ? placeOf(scenario.ratios[0].to) + 1 / all.length : all.indexOf(scenario);
  return [...new Set([...yardsticks, ...chosen])].sort((a, b) => placeOf(a) - placeOf(b));
}

try {
  const scenarios = await loadScenarios();
  const baseline = compiledRival('bout', scratch);
  const baselineSeconds: number[] = [];
  const samples = new Map(scenarios.map((scenario): [Scenario, Sample[]] => [scenario, []]));
  // Interleaved, so that a slow spell of the machine falls on the baseline and the scenarios alike.
  for (let round = 1; round <= Number(values.rounds); round++) {
    for (const [scenario, taken] of samples) {
      baselineSeconds.push(timeProgram(baseline, ['1e6'], scratch).seconds);
      const folder = mkdtempSync(join(scratch, 'work-'));
      const sample = await scenario.measure(folder, scratch, round);
      rmSync(folder, { recursive: true });
      taken.push(sample);
      console.error(`round ${round} of ${values.rounds}: ${sample.seconds.toFixed(2)} s for ${scenario.name}`);
    }
  }
  const c = median(baselineSeconds) as number;
  const [fastest, slowest] = [Math.min, Math.max].map((end) => end(...baselineSeconds).toFixed(3));
  const results = [
    `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}. Medians of ${values.rounds}.`,
    `1 C = ${c.toFixed(3)} s (from ${fastest} to ${slowest})\n`,
    `${timesTable(samples, c)}\n`,
    ...ratioLines(samples),
    ...figureLines(samples),
  ].join('\n');
  console.log(`\n${results}`);
  if (results.includes(MISSED)) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
