// Each headline and finding, held to the answer that was planted in a small game.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { tableDuel } from '../findings/support.js';
import { about, runsOf, saying } from './support.js';

const resultsOf = async (game, request) => (await runsOf(game, { games: 20_000, ...request }))();
const seatsThatWin = (...tenths) => ({
  seats: tenths.length,
  start: () => ({}),
  step: (_state, table) => ({ top: [tenths.flatMap((count, seat) => range(count).fill(seat))[table.roll(10) - 1]] }),
});

test('in a mirror only the seats differ, and there is nothing to compare', async () => {
  const { alike, verdict, findings } = await resultsOf('mirror');
  expect(alike).toBe(true);
  expect(verdict).toEqual({
    balance: 'The players are all alike, so only their seats can differ.',
    seats: saying`Seat 0 has an advantage: it scores ${about(40)} points more than seat 1.`,
  });
  for (const topic of ['dominance', 'counters', 'cycles', 'mix', 'statWorth']) {
    expect(findings[topic].sentences).toEqual([saying`There is nothing to compare…`]);
  }
});

test('one build entered twice is a mirror too, but players that a game tells apart by name are not', async () => {
  expect((await resultsOf('tie', { entrants: ['hare', 'hare'], games: 500 })).alike).toBe(true);
  const byName = {
    start: ([{ name }]) => ({ name }),
    step: ({ name }) => ({ top: [name === 'Ann' ? 0 : 1] }),
  };
  const { alike, verdict } = await resultsOf(byName, { entrants: ['Ann', 'Bob'], games: 500 });
  expect([alike, verdict.balance]).toEqual([false, saying`Ann leads with 100.0%; Bob is last…`]);
});

test('players who win together are told their score, and even is that score', async () => {
  const { verdict, evenScore } = await resultsOf('together');
  expect(verdict.balance).toEqual(saying`The players are all alike, … They score ${about(30)}% (…).`);
  expect(evenScore).toBeCloseTo(0.3, 1);
});

describe('seats', () => {
  test('a handicapped seat is named on every seed, and no other is', async () => {
    const run = await runsOf('last-seat', { games: 4000 });
    for (const number of range(20)) {
      expect(run(number).verdict.seats).toEqual(
        saying`Seat 3 is handicapped: it scores ${about(19, 3)} points less than any other.`,
      );
    }
  });

  test.each([
    [[2, 4, 2, 2], saying`Seat 1 has an advantage: it scores ${about(20)} points more than any other.`],
    [[5, 2, 2, 1], saying`Seat 0 has an advantage: … ${about(30)} …. Seat 3 is handicapped: … ${about(10)} points…`],
    [
      [1, 4, 1, 4],
      saying`The seats differ by up to ${about(30)} points: seats 1 and 3 are level at the top…0 and 2 at the bottom.`,
    ],
    [[2, 2, 2, 2, 2], saying`No seat advantage beyond noise…`],
  ])('that win %j games in ten', async (tenths, sentence) => {
    expect((await resultsOf(seatsThatWin(...tenths))).verdict.seats).toEqual(sentence);
  });
});

test('a side that falls behind wins 30%, though one of them wins 90% of games', async () => {
  const { comebacks, sentences } = (await resultsOf('last-seat')).findings.pacing;
  expect(sentences.at(-1)).toEqual(
    saying`A side that falls behind comes back to win ${about(30, 1)}% (…) of the time. Some side falls behind in 100…`,
  );
  expect([comebacks.won.rate, comebacks.perSide.won.of]).toEqual([expect.closeTo(0.9, 1), 60_000]);
});

describe('a tie', () => {
  test('at the top is too close to call, and names the two on every seed', async () => {
    const run = await runsOf('tie', { games: 12_000 });
    for (const number of range(10)) {
      const { verdict, headlines, findings } = run(number);
      expect(verdict.balance).toEqual(
        saying`… leads with ${about(70)}%, within noise of …; mouse is last with ${about(16.7)}%, ${about(53.3, 3)} points behind.`,
      );
      expect(headlines.groups.beast).toMatch(/with (owl|fox) highest, within noise of (owl|fox)\.$/);
      expect(findings.dominance.dominant).toBeNull();
      expect(findings.dominance.dominated.map(({ entrant }) => entrant).sort()).toEqual(['hare', 'mouse']);
      expect(findings.counters.sentences[0]).toBe('Nothing beats owl or fox beyond noise.');
      expect(findings.cycles.found).toEqual([]);
      expect(findings.mix.sentences).toEqual([
        expect.stringMatching(/^The best pick is too close to call, among (owl and fox|fox and owl)\.$/),
        expect.stringMatching(/^About [\d,]+ games would settle it/),
      ]);
    }
  });

  test('at the bottom is called that', async () => {
    const { verdict } = await resultsOf(tableDuel({ king: { jack: 0.8, knave: 0.8 }, jack: {}, knave: {} }));
    expect(verdict.balance).toMatch(
      /^king leads with [\d.]+%; (jack|knave) is last .* behind, within noise of (jack|knave)\.$/,
    );
  });

  // The rook gets more out of the weak, so it has the higher score, but the bishop beats it.
  const close = tableDuel({
    rook: { bishop: 0.48, pawn: 0.8, peon: 0.8 },
    bishop: { pawn: 0.76, peon: 0.76 },
    pawn: {},
    peon: {},
  });

  test('leaves a mix that holds its own in the table that was seen', async () => {
    const run = await runsOf(close, { games: 6000 });
    for (const number of range(30)) {
      const { matchups, findings } = run(number);
      for (const { entrant: rival } of findings.mix.entrants) {
        const against = (entrant) => matchups.find((each) => each.entrant === entrant && each.opponent === rival);
        const parts = findings.mix.entrants.map(({ entrant, share }) => share * (against(entrant)?.score ?? 0.5));
        expect(parts.reduce((a, b) => a + b)).toBeGreaterThan(0.5 - 1e-9);
      }
    }
  });

  test('is settled by about the games that it asks for', async () => {
    const { closeCall } = (await resultsOf(close)).findings.mix;
    expect(closeCall.games).toBeLessThan(500_000);
    const { mix } = (await resultsOf(close, { games: closeCall.games, seed: 2 })).findings;
    expect(mix.sentences).toEqual(['Rational players would always pick bishop, beyond noise.']);
  });
});

test('a game for one', async () => {
  const { verdict, headlines, findings, evenScore } = await resultsOf('solo');
  expect(verdict).toEqual({
    balance: saying`Luck3 leads with ${about(60)}%; Luck1 is last with ${about(20)}%, ${about(40)} points behind.`,
    seats: null,
  });
  expect(evenScore).toBeNull();
  expect(headlines).toMatchObject({
    length: saying`At least nine games in ten last 1 to 4 turns; the median is ${about(2.5, 0.5)}, and the mean ${about(2.5, 0.05)} ± ….`,
    categories: { weather: saying`The commonest is “sun”, in ${about(75)}% of games.` },
  });
  expect(findings.dominance.sentences[0]).toEqual(
    saying`Luck3 is dominant: its narrowest lead is ${about(20)} points (…) over Luck2.`,
  );
  expect(findings.counters.sentences).toEqual(['A game for one has no counters.']);
  expect(findings.pacing.sentences[1]).toEqual(saying`None of 20,000 games finished very early.`);
});

test('five seats', async () => {
  const { verdict, headlines, findings } = await resultsOf('five-seats');
  expect(verdict).toEqual({
    balance: saying`knight leads with ${about(40)}%; … is last with ${about(15)}%, ${about(25)} points behind, within noise of ….`,
    seats: saying`No seat advantage beyond noise…`,
  });
  expect(headlines).toMatchObject({
    flags: saying`When “Crown” is true, a side scores ${about(60)}% (…), against the usual 20.0%.`,
    actions: '“wait” is chosen most, 2 times per side per game; nobody chose “hide”.',
  });
  expect(findings.dominance.sentences).toEqual([
    saying`knight is dominant, beating every other entrant; its closest matchup is a lead of ${about(25)} points…`,
    saying`… are dominated by knight, which at its closest is ahead by ${about(25)} points…`,
  ]);
  expect(findings.rareActions.sentences).toEqual(['"hide" was never chosen in 20,000 games.']);
});

test('unlike sides are not blamed for each other’s actions, and each opponent has its answer', async () => {
  const { verdict, headlines, findings, alike } = await resultsOf('unlike-sides');
  expect(alike).toBe(false);
  expect(verdict).toEqual({
    balance: saying`sword leads with ${about(60)}%; stick is last with ${about(40)}%, ${about(20)} points behind.`,
    seats: null,
  });
  expect(headlines).toMatchObject({
    actions: '“swing” is chosen most, once per side per game.',
    againstActions: '“bite” is chosen most, once per side per game.',
  });
  expect(findings.rareActions.sentences).toEqual(['"flee" was never chosen in 20,000 games.']);
  expect(findings.counters.sentences).toEqual([
    saying`Against rat, sword does best, with ${about(90)}% (…).`,
    saying`Against dragon, sword does best, with ${about(30)}% (…).`,
  ]);
  expect(findings.mix.sentences).toEqual([
    'Rational players would always pick sword, beyond noise.',
    saying`Rational opponents would always pick dragon, beyond noise; the field then scores ${about(30)}% (…).`,
  ]);
});

test('a campaign leads with the title that decides it', async () => {
  expect((await resultsOf('campaign')).headlines.title).toEqual(
    saying`Fast is the likeliest to end with the title “The Cup”, at ${about(37.5)}% (…).`,
  );
});

test('a side with the default trait goes by that trait in sentences, and keeps its label in the figures', async () => {
  const { verdict, entrants, findings } = await resultsOf('tie', { entrants: ['beast=owl', 'beast=hare'] });
  expect(verdict.balance).toEqual(saying`beast:owl leads with ${about(70)}%; beast:hare is last…`);
  expect(findings.dominance).toMatchObject({
    dominant: 'random',
    sentences: [saying`beast:owl is dominant…`, saying`…`],
  });
  expect(entrants.map(({ label }) => label)).toEqual(['random', 'beast:hare']);
});

test('where both sides can lose, a spoiler that beats everyone and scores least is not advised', async () => {
  const { dominance, counters, mix } = (await resultsOf('spoiler')).findings;
  expect(dominance).toMatchObject({ dominant: null, dominated: [] });
  expect(counters.sentences).toContainEqual(
    saying`bomb is the top counter to paper, with a lead of ${about(7)} points (…).`,
  );
  expect(mix).toMatchObject({ entrants: [], sentences: [saying`Both sides can end without a win…`] });
});

test('players who win together are compared by their scores, and not as rivals', async () => {
  const game = {
    seats: 2,
    builds: { traits: { role: ['medic', 'scout', 'cook'] } },
    start: (players) => ({ odds: players.some(({ role }) => role === 'medic') ? 6 : 2 }),
    step: ({ odds }, table) => ({ top: table.roll(10) <= odds ? [0, 1] : [] }),
  };
  const { together, findings } = await resultsOf(game);
  expect(together).toBe(true);
  expect(findings.dominance.sentences[0]).toEqual(
    saying`medic is dominant: its narrowest lead is ${about(20)} points…`,
  );
  expect(findings.counters.sentences).toEqual(['The sides win and lose together, so none counters another.']);
});

test('at a larger table, the gap to a dominated entrant is a gap in their own scores', async () => {
  // Whoever has most might wins, so against the weakest the giant scores 100% and the knight 50%.
  const game = {
    seats: 3,
    builds: { stats: { might: [0, 3] } },
    start: (players) => ({ mights: players.map(({ might }) => might) }),
    step: ({ mights }) => ({ top: [mights.indexOf(Math.max(...mights))] }),
  };
  const { dominated } = (await resultsOf(game)).findings.dominance;
  expect(dominated.find(({ entrant }) => entrant === 'Might2')).toMatchObject({
    by: 'Might3',
    gap: expect.closeTo(0.5, 1),
  });
});

test('flags and comebacks keep the field apart from its opponents', async () => {
  // The weak one wins 2 games in 10, whoever has the coin, and both always fall behind.
  const game = {
    builds: { traits: { size: ['weak', 'strong'] } },
    start: (players) => ({ weak: players.findIndex(({ size }) => size === 'weak'), coin: 0 }),
    step(state, table) {
      state.coin = table.roll(10) === 1 ? state.weak : 1 - state.weak;
      return { top: [table.roll(10) <= 2 ? state.weak : 1 - state.weak] };
    },
    seatMeasures: { coin: { flag: true, of: ({ coin }, seat) => coin === seat } },
    comeback: { after: 'sitting down', behind: () => true },
  };
  const { headlines, findings } = await resultsOf(game, { entrants: ['size=weak'], against: ['size=strong'] });
  expect(headlines.flags).toEqual(
    saying`When “Coin” is true, a side of the field scores within noise of the usual ${about(20)}%.`,
  );
  expect(findings.pacing.sentences.at(-1)).toEqual(
    saying`A side of the field that falls behind … win ${about(20)}% …. An opponent that falls behind … win ${about(80)}% …`,
  );
});

test('a headline that counts unfinished games says so', async () => {
  const game = {
    seats: 1,
    stepLimit: 1,
    start: () => ({}),
    step: (_state, table) => (table.roll(4) === 1 ? undefined : { top: [0] }),
    measures: { turns: () => 1 },
    length: 'turns',
  };
  expect((await resultsOf(game)).headlines.length).toEqual(
    saying`… That counts the ${about(25)}% that were unfinished…`,
  );
});
