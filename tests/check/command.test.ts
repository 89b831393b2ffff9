import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { runCheck, updateBaseline } from '../../sim/check/check.js';
import { loadSuite } from '../../sim/check/suite.js';
import { readBaseline, reviseBaseline } from '../../sim/store/baseline.js';
import { Lock } from '../../sim/store/lock.js';
import { GameFailure } from '../../workers/play-batch.js';
import { withPool } from '../../workers/pool.js';
import { pool } from '../runs/support.js';
import { SIM, workspace } from '../support/cli.js';

const HOSTILE = '<b>A|&*ce';
const CONFIG = `scenarios:
  pair:
    entrants: [Bludgeon, "${HOSTILE},speed=3,strength=0,stamina=1"]
    strategy: steady
    drift: [{ entrant: every, tolerance: 3% }, { measure: attacks, tolerance: 1 }]
    targets: [{ measure: unfinished, max: 0% }]
  cage:
    mode: cage
    entrants: [Bludgeon, Crazy Joe]
    strategy: steady
    drift: [{ entrant: Bludgeon, tolerance: 10% }]
`;
const BASELINE = 'balance.baseline.yaml';
const STRONGER = ['--set', 'bruteForce.hits=4'];

let baseline = '';
beforeAll(() => {
  const home = project(CONFIG, null);
  home.text('check', '--update');
  baseline = home.read(BASELINE);
});

function project(config = CONFIG, stored = baseline) {
  const home = workspace();
  home.write('balance.yaml', config);
  if (stored !== null) home.write(BASELINE, stored);
  return {
    ...home,
    read: (name) => readFileSync(join(home.folder, name), 'utf8'),
    check(...args) {
      const { status, stdout, stderr } = home.sim('check', '--json', ...args);
      expect(stdout, stderr).not.toBe('');
      return { status, ...JSON.parse(stdout) };
    },
  };
}

const findingsOf = ({ scenarios }) => scenarios.map(({ findings }) => findings);

describe('an unchanged game', () => {
  test('passes, with the same figures on any number of workers', () => {
    const [one, three] = ['1', '3'].map((workers) => project().check('--seed', '1', '--workers', workers));
    expect(one).toMatchObject({ status: 0, verdict: 'pass', warnings: [] });
    expect(findingsOf(three)).toEqual(findingsOf(one));
    expect(one.scenarios[1].games).toBeLessThan(one.scenarios[0].games / 4);
  });

  test("is not played with the baseline's dice, even on its seed", () => {
    const home = project();
    home.text('check', '--update', '--scenario', 'pair', '--seed', '7', '--games', '2000');
    const { warnings, scenarios } = home.check('--scenario', 'pair', '--seed', '7', '--games', '2000');
    const attacks = scenarios[0].findings.find(({ figure }) => figure === 'attacks');
    expect(attacks.count).toBe(2000);
    expect(Math.abs(attacks.change)).toBeGreaterThan(0.002);
    expect(warnings).toEqual([expect.stringContaining('too noisy')]);
    expect(scenarios[0].findings[0]).toMatchObject({ verdict: 'inconclusive', gamesToSettle: null });
  });

  test('is inconclusive on too few games, and passes on those it asks for', () => {
    const home = project();
    const { status, verdict, scenarios } = home.check('--scenario', 'pair', '--games', '600', '--seed', '1');
    expect({ status, verdict }).toEqual({ status: 1, verdict: 'inconclusive' });
    expect(home.sim(...scenarios[0].settle.split(' ').slice(1)).status).toBe(0);
  });
});

describe('a changed game', () => {
  test('fails with the build, the change, the rules key and a command that gives the same figures', () => {
    const home = project();
    const result = home.check(...STRONGER, '--seed', '1');
    const [pair] = result.scenarios;
    expect(result).toMatchObject({ status: 1, verdict: 'fail' });
    expect(pair.ruleChanges).toEqual([{ key: 'bruteForce.hits', from: 1, to: 4 }]);
    expect(pair.findings[0]).toMatchObject({ verdict: 'fail', entrant: 'Bludgeon', build: 'Spd0 Str4 Sta0' });
    expect(pair.findings[0].low).toBeGreaterThan(0.03);
    expect(findingsOf(home.check(...pair.reproduce.split(' ').slice(2)))).toEqual([pair.findings]);
  });

  test('is reported in the terminal, JUnit, Markdown and the step summary, with names kept as text', () => {
    const home = project();
    const env = { ...home.env, GITHUB_STEP_SUMMARY: home.write('summary.md', 'Earlier step\n') };
    const args = [SIM, 'check', ...STRONGER, '--seed', '1', '--junit', 'out/junit.xml', '--markdown', 'pr.md'];
    const { stdout } = spawnSync(process.execPath, args, { cwd: home.folder, env, encoding: 'utf8' });
    expect(stdout).toMatch(
      /Bludgeon \[Spd0 Str4 Sta0\] +[\d.]+% +[\d.]+% +\+[\d.]+ points +\+[\d.]+ to \+[\d.]+ +±3 +fail/,
    );
    expect(stdout).toContain('bruteForce.hits 1 → 4');

    const junit = home.read('out/junit.xml');
    expect(junit).toContain('score of &#60;b&#62;A|&#38;*ce');
    expect(junit).toContain(`tests="5" failures="${junit.match(/<failure /g).length}" errors="0"`);
    expect(home.read('pr.md')).toContain('| score of \\<b\\>A\\|\\&\\*ce');
    expect(home.read('summary.md')).toBe(`Earlier step\n${home.read('pr.md')}`);
  });

  test('is compared after a change of strategy, which is named', () => {
    const [pair] = project(CONFIG.replace('steady', 'flyer')).check('--scenario', 'pair', '--seed', '1').scenarios;
    expect(pair.verdict).toBe('fail');
    expect(pair.entrantChanges).toContainEqual({ key: 'Bludgeon.strategy', from: 'steady', to: 'flyer' });
  });
});

test("targets need no baseline, and their figures are sim run's", () => {
  const home = project(
    `scenarios:
  ring:
    mode: royale
    roster: builtin
    games: 600
    strategy: steady
    drift: []
    targets: [{ entrant: Bludgeon, beats: Amazing Grace }]
  pair:
    entrants: [Bludgeon, Amazing Grace]
    strategy: steady
    drift: []
    targets:
      - { entrant: Bludgeon, opponent: every, min: 95% }
      - { measure: draws, max: 50% }
      - { measure: finish.pin, max: 100% }
      - { measure: attacks, min: 5, max: 100 }
      - { entrant: Bludgeon, measure: hitsTaken, max: 1 }
      - { measure: wentFirst, min: 30% }
`,
    null,
  );
  const [ring, pair] = home.check('--seed', '3').scenarios;
  const run = ({ games }, ...args) => home.json('run', '--strategy=steady', '--seed=3', `--games=${games}`, ...args);
  const { entrants, draws, shares, measures } = run(pair, '--entrant=Bludgeon', '--entrant=Amazing Grace');
  expect(pair.findings.map(({ verdict, value }) => [verdict, value])).toEqual([
    ['fail', entrants[0].score],
    ['pass', draws.rate],
    ['pass', shares.finish.pin.rate],
    ['pass', measures.attacks.mean],
    ['fail', entrants[0].measures.hitsTaken.mean],
    ['pass', 0.5],
  ]);
  const [grace, bludgeon] = run(ring, '--mode=royale', '--roster=builtin').entrants;
  expect(ring.findings).toMatchObject([{ count: 600, value: (1 + bludgeon.score - grace.score) / 2 }]);
});

describe('the baseline', () => {
  test.each([
    ['a new scenario', ['  cage:', '  steel:'], /scenario is not in the baseline/],
    ['a new entrant', ['Crazy Joe', 'Demon Knight'], /not in the baseline: Demon Knight; no longer playing: Crazy Joe/],
    ['another mode', ['mode: cage', 'mode: tag'], /has mode tag, but the baseline has cage/],
    ['a new figure', ['entrant: Bludgeon', 'entrant: every'], /Not in the baseline: score of Crazy Joe/],
  ])('lacking %s is reported, and does not pass', (_, edit, problem) => {
    const { status, scenarios } = project(CONFIG.replace(...edit)).check('--seed', '1');
    expect(status).toBe(1);
    expect(scenarios[1]).toMatchObject({ verdict: 'inconclusive', problems: [expect.stringMatching(problem)] });
  });

  test.each([
    ['missing', () => null, /balance.baseline.yaml is missing/],
    ['cut short', () => baseline.slice(0, baseline.indexOf('    submission:')), /damaged: .* lacks its last line/],
    ['in conflict', () => baseline.replace('  pair:', '<<<<<<< HEAD\n  pair:'), /damaged: balance.baseline.yaml:\d+/],
    ['wrong', () => baseline.replace('mean: 0.', 'mean: 7.'), /damaged: .*is not a rate/],
    ['newer', () => baseline.replace('format: 1', 'format: 2'), /format 2, newer than/],
  ])('is refused if %s', (_, contents, cause) => {
    expect(project(CONFIG, contents()).refusal('check')).toMatch(cause);
  });

  test('is the same to the byte when made again, even over a damaged one', () => {
    const home = project(CONFIG, 'junk');
    expect(home.refusal('check', '--update', '--scenario', 'cage')).toContain('damaged');
    home.text('check', '--update', '--workers', '1');
    expect(home.read(BASELINE)).toBe(baseline);
  });

  test('keeps the scenarios that an update leaves out', () => {
    const home = project();
    expect(home.json('check', '--update', '--scenario', 'cage', ...STRONGER).kept).toEqual(['pair']);
    const [pair, cage] = home.check('--seed', '1').scenarios;
    expect(pair).toMatchObject({ verdict: 'pass', ruleChanges: [] });
    expect(cage.ruleChanges).toEqual([{ key: 'bruteForce.hits', from: 4, to: 1 }]);
  });

  test('is left whole by an update that is refused or interrupted', async () => {
    const home = project();
    home.refusal('check', '--update', '--set', 'bruteForce.hits=many');
    home.write(
      'endless.js',
      `let games = 0;
      export default { start: () => ({}), step(_state, table) {
        if (++games === 100_000) console.error('well under way');
        return { top: [table.roll(2) - 1] };
      } };`,
    );
    home.write('balance.yaml', `${CONFIG}  endless:\n    game: endless.js\n    drift: [{ seat: every }]\n`);
    const child = home.start('check', '--update', '--scenario', 'endless', '--games', '1e10', '--workers', '1');
    let said = '';
    child.stderr.on('data', (text) => {
      said += text;
      if (said.endsWith('well under way\n')) child.kill('SIGINT');
    });
    expect(await once(child, 'close')).toEqual([130, null]);
    expect(said).toBe('well under way\nInterrupted; nothing was written.\n');
    expect(home.read(BASELINE)).toBe(baseline);
    expect(readdirSync(home.folder).sort()).toEqual([BASELINE, 'balance.yaml', 'endless.js']);
  });

  test('keeps both of two updates at once', async () => {
    const home = project(CONFIG, null);
    const config = join(home.folder, 'balance.yaml');
    const update = (name) => updateBaseline({ config, scenarios: [name] }, pool(), {});
    const results = await Promise.all([update('pair'), update('cage')]);
    expect(home.read(BASELINE)).toBe(baseline);
    expect(results.flatMap(({ kept }) => kept)).toHaveLength(1);
    expect(readdirSync(home.folder).sort()).toEqual([BASELINE, 'balance.yaml']);
  });

  test('is not read for an update until another has written it', async () => {
    const file = join(project().folder, BASELINE);
    const other = await Lock.takeBeside(file);
    const revise = vi.fn(() => readBaseline(file));
    const revised = reviseBaseline(file, revise);
    await setImmediate();
    expect(revise).not.toHaveBeenCalled();
    other.release();
    expect([...(await revised).keys()]).toEqual(['cage', 'pair']);
  });

  test('matches entrants whose names mean something to JavaScript or YAML', async () => {
    const names = ['__proto__', 'constructor', 'toJSON', '<<', 'null', '1.0'];
    const entrants = names.map((name) => `${name},speed=3,strength=0,stamina=1`);
    const scenario = { entrants, strategy: 'steady', drift: [{ entrant: 'every', tolerance: '20%' }] };
    const home = project(JSON.stringify({ scenarios: { constructor: scenario, '<<': scenario } }), null);
    const request = { config: join(home.folder, 'balance.yaml'), seed: 1 };
    await updateBaseline(request, pool(), {});
    const { scenarios } = await runCheck(request, pool(), { data: home.runs, command: () => '' });
    expect(scenarios).toMatchObject(Array(2).fill({ verdict: 'pass', problems: [], entrantChanges: [] }));
    expect(scenarios[0].findings).toHaveLength(names.length);
  });
});

test('a game that crashes fails a check, and an update without touching the baseline', async () => {
  const home = project();
  const request = { config: join(home.folder, 'balance.yaml') };
  const pool = {
    play() {
      throw new GameFailure(3, 'no such move');
    },
  };
  const { verdict, scenarios } = await runCheck(request, pool, { data: home.runs, command: () => '' });
  expect([verdict, scenarios[0].problems]).toEqual(['fail', ['Game 3 could not be played: no such move']]);
  await expect(updateBaseline(request, pool, {})).rejects.toThrow(/pair.*no such move/);
  expect(home.read(BASELINE)).toBe(baseline);
});

test('a data folder that cannot be written is only a warning', () => {
  const result = project().check('--scenario', 'cage', '--seed', '1', '--data', 'balance.yaml');
  expect(result).toMatchObject({ status: 0, warnings: [expect.stringContaining('was not kept')] });
});

test('sim new check writes a starter whose every example is valid, and never overwrites', async () => {
  const home = workspace();
  expect(home.refusal('check')).toContain('sim new check');
  expect(home.refusal('new', 'chek')).toContain('did you mean "check"');
  home.text('new', 'check');
  const starter = readFileSync(join(home.folder, 'balance.yaml'), 'utf8');
  const config = home.write('balance.yaml', starter.replaceAll('# - {', '- {'));
  expect(home.refusal('new', 'check')).toContain('in the way');
  const [{ drift, targets }] = (await withPool({ workers: 1 }, (pool) => loadSuite({ config }, pool))).scenarios;
  expect([drift.length, targets.length]).toEqual([15 + 2 + 15 * 14 + 1, 15 + 5 + 15 + 5]);
});
