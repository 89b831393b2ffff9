import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { planOf, store, storeAs } from '../runs/support.js';
import { SIM, workspace } from '../support/cli.js';

const FINGERPRINT = `SELECT (SELECT md5(string_agg(g::VARCHAR, '' ORDER BY game)) FROM (SELECT * EXCLUDE run FROM games) g) AS games,
  (SELECT md5(string_agg(s::VARCHAR, '' ORDER BY game, seat)) FROM (SELECT * EXCLUDE (run, fellBehind) FROM seats) s) AS seats`;

const withoutIdentity = ({ run, path, seconds, ...figures }) => figures;

describe('a run', () => {
  const here = workspace();
  const report = here.json('run', '--games', '21k', '--seed', '5', '--name', 'first');

  test('prints the JSON that scripts rely on', () => {
    const mean = { mean: expect.any(Number), low: expect.any(Number), high: expect.any(Number) };
    expect(report).toMatchObject({
      game: 'wrestlefest',
      mode: 'singles',
      games: 21000,
      seed: 5,
      measures: { attacks: mean },
    });
    expect(existsSync(join(report.path, 'manifest.json'))).toBe(true);
    expect(report.entrants).toHaveLength(15);
    for (const { games, wins, draws, losses, unfinished, score, low, high, measures } of report.entrants) {
      expect([games, wins + draws + losses, unfinished]).toEqual([2800, 2800, 0]);
      expect(score).toBe((wins + draws / 2) / games);
      expect(low < score && score < high).toBe(true);
      expect(measures).toMatchObject({ hitsTaken: mean, wentFirst: mean, choseAerial: mean });
    }
  });

  test('is reported the same from its files', () => {
    expect(here.json('report', 'first')).toEqual(report);
  });

  test('has the figures that DuckDB counts for itself', () => {
    const sql = `SELECT entrant AS label, count(*) AS games, avg(score) AS score, avg(hitsTaken) AS hits FROM seats
      JOIN entrants USING (entrant) GROUP BY label, position ORDER BY position`;
    const ours = report.entrants.map(({ label, games, score, measures }) => ({
      label,
      games,
      score: expect.closeTo(score, 10),
      hits: expect.closeTo(measures.hitsTaken.mean, 10),
    }));
    expect(here.json('query', sql)).toEqual(ours);

    const { entrant, opponent, score } = report.matchups[17];
    const totals = `SELECT avg(attacks) AS attacks, quantile_disc(attacks, 0.5) AS median, count(*) FILTER (finish = 'pin') AS pins,
      count(*) FILTER (outcome = 'drawn') AS draws, (SELECT avg(score) FROM seats WHERE wentFirst) AS first,
      (SELECT avg(score) FROM seats WHERE seat = 1) AS seat,
      (SELECT avg(score) FROM seats WHERE entrant = '${entrant}' AND opponent = '${opponent}') AS matchup FROM games`;
    expect(here.json('query', totals)[0]).toEqual({
      attacks: expect.closeTo(report.measures.attacks.mean, 10),
      median: report.length.median,
      pins: report.shares.finish.pin.count,
      draws: report.draws.count,
      first: expect.closeTo(report.flags.wentFirst.score, 10),
      seat: expect.closeTo(report.seats[1].score, 10),
      matchup: expect.closeTo(score, 10),
    });
  });

  test('counts as many attacks chosen as made', () => {
    const sql =
      'SELECT (SELECT sum(attacks) FROM games) - sum(choseNormal + choseRopes + choseAerial) AS gap FROM seats';
    expect(here.json('query', sql)).toEqual([{ gap: 0 }]);
  });

  test('is listed', () => {
    expect(here.json('runs')).toMatchObject([{ run: report.run, name: 'first', status: 'complete', games: 21000 }]);
    expect(here.text('runs')).toMatch(/first +wrestlefest singles +21,000 +tactician +default +5/);
  });

  test('replays to the stored ending', () => {
    const [longest] = here.json('query', 'SELECT game, attacks, finish FROM games ORDER BY attacks DESC, game LIMIT 1');
    const { game, ...measures } = longest;
    expect(here.json('replay', '--game', `${game}`)).toMatchObject({ matchesStored: true, measures });
    expect(here.text('replay', 'first', '--game', '20999')).toMatch(
      /wins the opening roll[\s\S]+It ends exactly as stored/,
    );
    expect(here.refusal('replay', '--game', '21000')).toContain('numbered 0 to 20,999');
  });

  test('says how many rows of a query it left out', () => {
    const { stdout, stderr } = here.sim('query', 'FROM games');
    expect(stdout.trim().split('\n')).toHaveLength(101);
    expect(stderr).toContain('Only the first 100 rows');
    expect(here.json('query', 'SELECT game FROM games')).toHaveLength(21000);
    expect(here.json('query', 'FROM games WHERE false')).toEqual([]);
    expect(here.refusal('query', 'SELECT atacks FROM games')).toContain('"attacks"');
  });
});

test.each(['singles', 'royale'])('one seed gives the same %s rows and figures with 1, 2 or 5 workers', (mode) => {
  const here = workspace();
  const [one, ...others] = ['1', '2', '5'].map((workers) => ({
    figures: withoutIdentity(here.json('run', '--mode', mode, '--games', '4000', '--seed', '11', '--workers', workers)),
    rows: here.json('query', FINGERPRINT),
  }));
  expect(others).toEqual([one, one]);
});

test('BALANCELAB_WORKERS is the default for --workers', () => {
  const here = workspace();
  const runWith = (value, ...flags) =>
    spawnSync(process.execPath, [SIM, 'run', '--games', '9', '--json', ...flags], {
      cwd: here.folder,
      env: { ...here.env, BALANCELAB_WORKERS: value },
      encoding: 'utf8',
    });
  const { path } = JSON.parse(runWith('3').stdout);
  expect(JSON.parse(readFileSync(join(path, 'manifest.json'), 'utf8')).totals.workers).toBe(3);
  expect(runWith('many').stderr).toContain('BALANCELAB_WORKERS must be a whole number');
  expect(runWith('many', '--workers', '1').status).toBe(0);
});

test("a seed's results with steady are frozen", () => {
  const here = workspace();
  const { entrants, measures } = here.json('run', '--games', '4200', '--seed', '1', '--strategy', 'steady');
  expect(entrants.map(({ wins }) => wins).join(' ')).toMatchInlineSnapshot(
    `"359 331 354 282 283 327 217 254 238 277 177 198 216 225 229"`,
  );
  expect(measures.attacks.mean).toMatchInlineSnapshot(`34.51261904761905`);
  expect(here.json('query', FINGERPRINT)[0]).toMatchInlineSnapshot(`
    {
      "games": "14efba920379620652580c6e784a773d",
      "seats": "917bdb9ab8ebf65c45859deac1a8fff2",
    }
  `);
});

test('the summary has what a designer needs at a glance', () => {
  const summary = workspace().text('run', '--games', '21000', '--seed', '1', '--set', 'bruteForce.hits=2');
  for (const part of [
    /changed rules: bruteForce.hits 1 → 2/,
    /^ 1 +Spd\d Str\d Sta\d +\d\d\.\d% +█+ +\d\d\.\d–\d\d\.\d% +2,800$/m,
    /^Draws: /m,
    /submission +\d+\.\d%/,
    /nine bouts in ten last/,
    /“Went first” is true, a side scores/,
    /our reconstruction/,
    /sim replay \S+ --game 0/,
  ]) {
    expect(summary).toMatch(part);
  }
  expect(summary).not.toContain('\u001b');
});

test('a --strategy that nobody uses gets a warning', () => {
  const entrants = ['--entrant', 'Bludgeon,strategy=flyer', '--entrant', 'Crazy Joe,strategy=ropes'];
  const { status, stderr } = workspace().sim('run', ...entrants, '--strategy', 'steady', '--games', '2');
  expect([status, stderr]).toEqual([0, expect.stringContaining('--strategy is not used')]);
});

test('a game past the step limit is unfinished, and never a draw', () => {
  const here = workspace();
  const report = here.json('run', '--mode', 'cage', '--step-limit', '20', '--games', '210', '--seed', '1');
  expect(report).toMatchObject({
    unfinished: { count: 210 },
    draws: { count: 0 },
    warnings: [expect.stringContaining('210 bouts passed')],
  });
  expect(report.entrants[0]).toMatchObject({ games: 28, unfinished: 28, losses: 0 });
  expect(here.text('replay', '--game', '0')).toContain('Unfinished after 20 steps');
});

test('a query of a run in which no game ended does not advise resuming it', async () => {
  const here = workspace();
  await store(await planOf({ mode: 'cage', stepLimit: 20 }), [100], { data: here.runs });
  const { stderr } = here.sim('query', 'SELECT 1');
  expect(stderr).toContain('None of them ended');
  expect(stderr).not.toContain('resume');
});

test('a replay that differs from the stored game fails', async () => {
  const here = workspace();
  await storeAs(({ plan }) => plan.seed++, await planOf({ games: 5 }), [5], { data: here.runs });
  expect(here.sim('replay', '--game', '0')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not the game that was stored'),
  });
});

test('Ctrl-C keeps what was played, marked as incomplete', async () => {
  const here = workspace();
  const child = here.start('run', '--games', '1e11');
  const exit = once(child, 'exit');
  const hasPart = () =>
    existsSync(here.runs) && readdirSync(here.runs, { recursive: true }).some((name) => name.endsWith('.arrow'));
  while (!hasPart() && child.exitCode === null) await sleep(20);
  child.kill('SIGINT');
  expect(await exit).toEqual([130, null]);
  expect(here.json('runs')).toMatchObject([{ status: 'incomplete' }]);
  expect(here.text('report')).toContain('This run is incomplete');
});

describe('bad input gets exit 2 and one line, and leaves no run', () => {
  test.each([
    ['wrestlefst', 'unknown game "wrestlefst"; did you mean "wrestlefest"?'],
    ['--mode tagg', 'did you mean "tag"?'],
    ['--strategy stedy', '--strategy: unknown strategy "stedy"; did you mean "steady"?'],
    ['--gmes 5', "unknown option '--gmes' (Did you mean --games?)"],
    ['--set timelimit=3', 'did you mean "timeLimit"?'],
    ['--entrant speed=5,strength=0,stamina=0', 'speed must be from 0 to 4, not 5'],
    ['--games 0', '--games must be a whole number from 1'],
    ['--games -5', 'not "-5"'],
    ['--games abc', 'not "abc"'],
    ['--games 5 --games 6', '--games is given twice'],
    ['--workers 0', '--workers must be'],
    ['wrestlefest extra', 'too many arguments'],
  ])('sim run %s', (words, cause) => {
    const here = workspace();
    expect(here.refusal('run', ...words.split(' '))).toContain(cause);
    expect(readdirSync(here.folder)).toEqual([]);
  });

  test('a data folder that cannot be written', () => {
    const here = workspace();
    here.write('file', '');
    expect(here.refusal('run', '--data', 'file/runs')).toContain(
      'cannot write to the data folder file/runs: not a directory',
    );
    expect(readdirSync(here.folder)).toEqual(['file']);
  });
});

test('on a terminal, a progress bar is drawn on stderr alone', () => {
  const { folder, env } = workspace();
  const asTerminal = ['--import', 'data:text/javascript,process.stderr.isTTY=true'];
  const run = [...asTerminal, SIM, 'run', '--games', '10', '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, run, { cwd: folder, env, encoding: 'utf8' });
  expect(stderr).toMatch(/░ 0% {2}starting/);
  expect(JSON.parse(stdout).games).toBe(10);
});
