import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FROZEN_RUNS, figuresToFreeze } from '../../scripts/frozen-figures.js';
import { range } from '../../sim/api/dice.js';
import { replayWithKeptPlugins } from '../../sim/runs/kept-replay.js';
import { replayGame } from '../../sim/runs/replay.js';
import { FORMAT_VERSION } from '../../sim/store/manifest.js';
import { findRun } from '../../sim/store/runs.js';

const FORMATS = range(FORMAT_VERSION).map((place) => `format-${place + 1}`);

/**
 * Raising a version excuses nothing. If a run's games are meant to change, list here what each of its replays gives from
 * then on, which is held as strictly: `'format-1 singles': [{ changes: […], matchesStored: false, differences: […] }, …]`.
 */
const CHANGED_ON_PURPOSE = {};
const AS_STORED = { changes: [], matchesStored: true, differences: [] };

/** Figures that were wrong when they were frozen. */
const CORRECTED = {
  // Two four-way draws in six, and no win. Its lower end was 4.3%, which 27 runs in 100 would have missed.
  'format-1 campaign'({ entrants, seats }) {
    for (const standing of [...entrants, ...seats]) if (standing.wins === 0) standing.low = expect.closeTo(0.0325, 4);
  },
};

test('every format has its runs', () => expect(readdirSync(FROZEN_RUNS).sort()).toEqual(FORMATS.toSorted()));

describe.each(FORMATS.flatMap((format) => ['singles', 'campaign', 'own-game'].map((name) => [format, name])))(
  'the %s run named %s',
  (format, name) => {
    const run = findRun(join(FROZEN_RUNS, format), name);

    test('is reported, queried and exported as when it was made', async () => {
      const frozen = JSON.parse(readFileSync(join(FROZEN_RUNS, format, `${name}.json`), 'utf8'));
      CORRECTED[`${format} ${name}`]?.(frozen.report);
      expect(await figuresToFreeze(run)).toMatchObject(frozen);
    });

    test('replays its first, middle and last games as stored', async () => {
      const replay = run.manifest.plan.versions.plugins ? replayWithKeptPlugins : replayGame;
      for (const [place, game] of [0, run.games >> 1, run.games - 1].entries()) {
        const { failure, lines, changes, differences, matchesStored } = await replay(run, game);
        expect([failure, lines.length > 0]).toEqual([null, true]);
        const expected = CHANGED_ON_PURPOSE[`${format} ${name}`]?.[place] ?? AS_STORED;
        expect({ changes, matchesStored, differences }, `game ${game}`).toEqual(expected);
      }
    });
  },
);
