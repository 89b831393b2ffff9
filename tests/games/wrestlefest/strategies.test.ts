import { expect, test } from 'vitest';
import { simulate } from '../../support/play.js';

const OTHERS = ['steady', 'ropes', 'flyer', 'random'];

/** The 15 builds under `tactician`, against the same 15 under another strategy. */
async function tacticianAgainst(other, request = {}) {
  const { entrants } = await simulate({ mode: request.mode, games: 1 });
  const against = entrants.map(
    ({ members: [{ speed, strength, stamina }] }) => `spd=${speed},str=${strength},sta=${stamina},strategy=${other}`,
  );
  const figures = await simulate({ games: 90_000, against, ...request });
  const score = figures.entrants.reduce((sum, entrant) => sum + entrant.score, 0) / 15;
  const { fieldMeasures: uses } = figures;
  return { lead: score - 1 / figures.seats.length, error: 0.5 / Math.sqrt(figures.games), uses };
}

test.each(OTHERS)('tactician beats %s in singles, averaged over the builds', async (other) => {
  const { lead, error } = await tacticianAgainst(other);
  expect(lead).toBeGreaterThan(4 * error);
});

test('tactician follows the tables in force', async () => {
  const set = [2, 3, 4, 5].map((roll) => `attacks.aerial.${roll}={result: hit, hits: 3, down: true}`);
  const { uses, lead } = await tacticianAgainst('steady', { set, games: 9000 });
  expect(uses.choseAerial.mean).toBeGreaterThan(10 * (uses.choseNormal.mean + uses.choseRopes.mean));
  expect(lead).toBeGreaterThan(0.2);
});

test('tactician tags and double-teams, and gains by it', async () => {
  const { uses, lead } = await tacticianAgainst('steady', { mode: 'tag', games: 9000 });
  expect(uses.choseTag.low).toBeGreaterThan(0.1);
  expect(uses.choseDoubleTeam.low).toBeGreaterThan(0);
  expect(lead).toBeGreaterThan(0.1);
});

test('in a royale, tactician does better than the same attack on random targets', async () => {
  const { lead, error } = await tacticianAgainst('ropes', { mode: 'royale', seats: 3 });
  expect(lead).toBeGreaterThan(4 * error);
});

test('in a royale of equals, tactician favours no seat', async () => {
  const { seats } = await simulate({ mode: 'royale', games: 40_000, entrants: new Array(4).fill('Crazy Joe') });
  for (const { score, high, low } of seats) expect(Math.abs(score - 0.25)).toBeLessThan(high - low);
});
