// What a report leads with, held to games that each have one planted fault, or none.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { resolveTargets } from '../../sim/check/targets.js';
import { withAttention } from '../../sim/reports/attention/attention.js';
import { explainerOf } from '../../sim/reports/terms.js';
import { parseTarget } from '../../sim/studies/tune/config.js';
import { duel, tableDuel } from '../findings/support.js';
import { planOf, recordedRunsOf } from '../series/support.js';
import { about, planted, runsOf, saying } from './support.js';

const RULES = { rules: { unused: 1 } };
const coin = (table) => ({ top: [table.roll(2) - 1] });
const plain = (more) => ({ ...RULES, start: () => ({}), step: (_state, table) => coin(table), ...more });

const resultsOf = (game, request) => (game.seatSeries ? recordedRunsOf : runsOf)(game, request);

/** Every target on the way must be one that `sim tune` accepts for the same plan. */
async function attentionTo(given, more = {}) {
  const game = typeof given === 'string' || given.modes ? given : { ...RULES, ...given };
  const request = { games: game.seatSeries ? 1000 : 6000, ...more };
  const { attention } = withAttention((await resultsOf(game, request))());
  const plan = await planOf(typeof game === 'string' ? planted(game) : game, request);
  for (const { steps } of [...attention.concerns, ...attention.further]) {
    const targets = steps.flatMap((step) => step.targets ?? []).map(parseTarget);
    expect(resolveTargets(plan, targets, () => 'a target').length).toBeGreaterThanOrEqual(targets.length);
  }
  return attention;
}

const kindsOf = ({ concerns }) => concerns.map(({ kind }) => kind);
const stepOf = ({ steps }, kind) => steps.find((step) => step.kind === kind);

/** Ten rounds, in which `gain` says who gets how many points. */
const race = (gain) =>
  plain({
    start: () => ({ points: [0, 0], round: 0 }),
    step(state, table) {
      const [seat, amount] = gain(state, table);
      state.points[seat] += amount;
      if (++state.round === 10) return { top: [state.points[0] > state.points[1] ? 0 : 1] };
    },
    comeback: { after: 'trailing', behind: ({ points }, seat) => points[seat] < points[1 - seat] },
    seatSeries: { points: { standing: 'highest', of: ({ points }, seat) => points[seat] } },
  });

/** `starter` says who goes first, and `chance` how often seat 0 then wins, in 100. */
const withStarter = (starter, chance, more = {}) =>
  plain({
    start: (players) => ({ players, first: 0 }),
    step(state, table) {
      state.first = starter(state, table);
      return { top: [table.roll(100) <= chance(state) ? 0 : 1] };
    },
    seatMeasures: { wentFirst: { flag: true, of: ({ first }, seat) => first === seat } },
    ...more,
  });

/** A side that chooses "rush" beats one that does not 8 times in 10. */
const rushing = plain({
  step(_state, table) {
    const [one, other] = [0, 1].map((seat) => +(table.choose(seat, ['rush', 'wait']) === 'rush'));
    return { top: [table.roll(10) <= 5 + 3 * (one - other) ? 0 : 1] };
  },
  strategies: { rusher: () => 'rush', waiter: () => 'wait' },
});

const POINTS = { stats: { aim: [0, 2], luck: [0, 2], grit: [0, 2] }, points: 2 };

describe('a planted fault is the one concern, and its figure is the planted one', () => {
  test.each([
    {
      headline: 'The first seat wins too often',
      game: 'mirror',
      truth: 0.4,
      target: saying`gap: seats, max: ${about(20)}%`,
      games: { seat: 0, result: 'win' },
    },
    { headline: 'The second seat wins too often', game: 'mirror', request: { set: ['edge=44'] }, truth: 0.12 },
    { headline: 'The last seat wins too seldom', game: 'last-seat', truth: 0.2, games: { seat: 3, result: 'loss' } },
    {
      headline: 'Whoever goes first wins too often',
      game: withStarter(
        (_state, table) => table.roll(2) - 1,
        ({ first }) => (first === 0 ? 65 : 35),
      ),
      truth: 0.3,
      target: saying`when: wentFirst, max: ${about(57.5, 1)}%`,
      games: { flag: 'wentFirst', result: 'win' },
    },
    {
      headline: 'The first seat wins too often',
      game: withStarter(
        () => 0,
        () => 65,
      ),
      truth: 0.3,
    },
    // Cats score 5/6 in seat 2. Elsewhere another cat has that seat 1 time in 5, so they score 4/15 + 1/60.
    { headline: saying`cats … and cats … are too strong in the last seat`, game: 'home-seat', truth: 0.55 },
    {
      headline: 'Aim is worth far more than luck',
      game: duel(POINTS, (one, other) => 0.5 + 0.1 * (one.aim - other.aim) - 0.05 * (one.luck - other.luck)),
      // From two points of aim to two of luck is 30 points in every matchup, and 6/5 of that with no mirror match.
      truth: 0.36,
      target: saying`gap: entrants, max: ${about(18)}%`,
    },
    {
      headline: 'The choice of clan decides too much',
      game: duel({ traits: { clan: ['elf', 'orc'], hat: ['red', 'blue', 'green'] } }, (one, other) =>
        one.clan === other.clan ? 0.5 : one.clan === 'elf' ? 0.75 : 0.25,
      ),
      truth: 0.3,
    },
    {
      headline: 'axe is too strong',
      game: tableDuel({ axe: { bow: 0.7, club: 0.7, dart: 0.7 }, bow: {}, club: {}, dart: {} }),
      truth: 0.7 - 1.3 / 3,
    },
    {
      headline: 'dart is too weak',
      game: tableDuel({ axe: { dart: 0.7 }, bow: { dart: 0.7 }, club: { dart: 0.7 }, dart: {} }),
      truth: 1.7 / 3 - 0.3,
    },
    {
      headline: 'Some matchups are settled by the picks',
      game: tableDuel({ rock: { scissors: 0.9 }, paper: { rock: 0.9 }, scissors: { paper: 0.9 } }),
      truth: 0.9,
      target: 'entrant: every, opponent: every, max: 75%',
    },
    {
      headline: 'Playing “rusher” beats every other strategy',
      game: rushing,
      request: { strategies: ['rusher', 'waiter'] },
      truth: 0.6,
      target: saying`entrant: "…rusher…", max: ${about(65)}%`,
    },
    {
      headline: 'Too many games are drawn',
      game: plain({ step: (_state, table) => (table.roll(10) <= 3 ? { top: [0, 1], drawn: true } : coin(table)) }),
      truth: 0.3,
      target: saying`measure: draws, max: ${about(15, 1)}%`,
      games: { result: 'draw' },
    },
    { headline: 'Every game is drawn', game: plain({ step: () => ({ top: [0, 1], drawn: true }) }), truth: 1 },
    {
      headline: 'Too many games do not finish',
      game: plain({ step: (_state, table) => (table.roll(2) === 1 ? coin(table) : undefined) }),
      request: { stepLimit: 3 },
      truth: 1 / 8,
      target: 'measure: unfinished, max: 1%',
    },
    { headline: 'No game finishes', game: plain({ step: () => undefined }), request: { stepLimit: 3 }, truth: 1 },
    {
      headline: 'Too many games end very early',
      game: plain({
        step(state, table) {
          state.turns = table.roll(5) === 1 ? 2 : 30;
          return coin(table);
        },
        measures: { turns: ({ turns }) => turns },
        length: 'turns',
      }),
      truth: 0.2,
      games: { to: 10 },
    },
    {
      headline: 'The player hardly ever wins',
      game: plain({ seats: 1, step: (_state, table) => ({ top: table.roll(25) === 1 ? [0] : [] }) }),
      truth: 0.04,
      target: 'seat: 0, min: 10%',
    },
    {
      headline: '“wait” is never chosen',
      game: { ...rushing, actions: ['rush', 'wait'] },
      truth: 0,
      target: 'measure: choseWait, min: 0.02',
    },
    {
      headline: 'Games are decided long before they end',
      game: race(({ round }, table) => [table.roll(2) - 1, round === 0 ? 20 : 1]),
      target: 'measure: comeback.won, min: 5%',
      truth: 1,
    },
  ])('%#: $headline', async ({ headline, game, request, truth, target, games }) => {
    const { concerns } = await attentionTo(game, request);
    expect(concerns.map((each) => each.headline)).toEqual([headline]);
    const [concern] = concerns;
    expect(concern.figure.low).toBeLessThanOrEqual(truth);
    expect(concern.figure.high).toBeGreaterThanOrEqual(truth);
    expect(concern.chart.bars.some(({ marked }) => marked)).toBe(true);
    expect(concern.note).toContain('Our threshold');
    if (target) expect(stepOf(concern, 'tune').targets[0]).toEqual(target);
    if (games) expect(stepOf(concern, 'games').games).toEqual(games);
  });
});

test('a lead that feeds itself runs away', async () => {
  // Each round the leader gains a tenth of its lead, and then a coin gives someone two points.
  const game = race(({ points }, table) => {
    const leader = +(points[1] > points[0]);
    points[leader] += 0.1 * (points[leader] - points[1 - leader]);
    return [table.roll(2) - 1, 2 + table.roll(100) / 1000];
  });
  const { concerns } = await attentionTo(game);
  expect(concerns.map(({ headline }) => headline)).toEqual(['Whoever gets ahead runs away']);
});

test('a title with a favourite is a concern though the scores are level, and a campaign is not learned', async () => {
  const season = {
    start: ([{ members }]) => ({ north: members[0].club === 'north' ? 0 : 1, cup: 0 }),
    step(state, table) {
      state.cup = table.roll(10) <= 9 ? state.north : 1 - state.north;
      return coin(table);
    },
    titles: {
      names: ['Cup'],
      rounds: 1,
      roundNoun: ['year', 'years'],
      holder: ({ cup }, _title, round) => (round === 1 ? { seat: cup } : undefined),
    },
  };
  const clubs = ['north', 'south'];
  const builds = {
    noun: 'club',
    space: { stats: [], traits: [{ key: 'club', values: clubs, default: 'north' }] },
    roster: clubs.map((club) => ({ name: club, club })),
    rosterIsDefault: true,
  };
  const game = {
    rules: { defaults: RULES.rules },
    modes: { season: { description: 'A year.', builds, create: () => season } },
  };
  const { concerns, steps } = await attentionTo(game);
  expect(concerns).toMatchObject([{ headline: 'north takes the title “Cup” too often' }]);
  expect(concerns[0].figure.value).toBeCloseTo(0.8, 1);
  expect([...concerns[0].steps, ...steps].map(({ kind }) => kind)).toEqual(['games', 'tune']);
});

test('several faults come in the order of their harm, and only five lead', async () => {
  const faulty = (seatEdge, drawn) =>
    plain({
      builds: { traits: { hand: ['strong', 'weak'] } },
      actions: ['rush', 'wait'],
      start: ([{ hand }]) => ({ hand, turns: 0, stuck: false }),
      step(state, table) {
        table.choose(0, ['rush', 'wait']);
        state.turns = table.roll(10) === 1 ? 2 : 30;
        if (table.roll(100) <= 3) return undefined;
        if (table.roll(100) <= drawn) return { top: [0, 1], drawn: true };
        return { top: [table.roll(100) <= 50 + seatEdge + (state.hand === 'strong' ? 20 : -20) ? 0 : 1] };
      },
      measures: { turns: ({ turns }) => turns },
      length: 'turns',
      strategies: { rusher: () => 'rush' },
    });
  const request = { stepLimit: 1, games: 20_000 };
  const [bySeat, byDraws] = [await attentionTo(faulty(29, 15), request), await attentionTo(faulty(15, 50), request)];
  expect(kindsOf(bySeat).slice(0, 3)).toEqual(['seats', 'entrants', 'draws']);
  expect(kindsOf(byDraws).slice(0, 3)).toEqual(['draws', 'entrants', 'seats']);
  expect([bySeat.concerns.length, bySeat.further.length]).toEqual([5, 1]);
});

describe('what is no fault of the game is not a concern', () => {
  test('a careless player loses', async () => {
    const attention = await attentionTo(rushing, { strategies: ['rusher', 'random'] });
    expect(kindsOf(attention)).toEqual([]);
    expect(attention.sentences).toContainEqual(saying`The scores of “rusher” and “random” are not judged…`);
  });

  test('the stronger side goes first, which gives it nothing', async () => {
    const strongSeat = ({ players }) => players.findIndex(({ hand }) => hand === 'strong');
    const starter = (state, table) => (table.roll(10) <= 9 ? strongSeat(state) : 1 - strongSeat(state));
    const builds = { traits: { hand: ['strong', 'weak'] } };
    const attention = await attentionTo(
      withStarter(starter, (state) => (strongSeat(state) === 0 ? 70 : 30), { builds }),
    );
    expect(kindsOf(attention)).toEqual(['entrants']);
    expect(attention.sentences).toEqual([saying`Going first is not judged…`]);
  });

  test('its only game is drawn', async () => {
    const attention = await attentionTo(plain({ step: () => ({ top: [0, 1], drawn: true }) }), { games: 1 });
    expect(kindsOf(attention)).toEqual([]);
    expect(attention.sentences).toContain('At 1 game, even a very large fault could still hide.');
  });

  test('a crown goes with winning', async () => {
    expect(kindsOf(await attentionTo('five-seats'))).toEqual(['entrants', 'actions']);
  });
});

describe('a fair game', () => {
  const crowd = plain({
    seats: 5,
    builds: { traits: { hat: range(8).map((hat) => `hat${hat}`) } },
    step: (_state, table) => ({ top: [table.roll(5) - 1] }),
  });
  const fairRace = race((_state, table) => [table.roll(2) - 1, 1 + table.roll(100) / 1000]);

  test.each([
    ['of builds', duel(POINTS, () => 0.5)],
    ['for five', crowd],
    [
      'with a starter',
      withStarter(
        (_state, table) => table.roll(2) - 1,
        () => 50,
      ),
    ],
    ['with a lead', fairRace],
  ])('%s has no concern in 40 runs', async (_name, game) => {
    const results = await resultsOf(game, { games: 300 });
    expect(range(40).flatMap((run) => kindsOf(withAttention(results(run)).attention))).toEqual([]);
  });

  test('says so, and how large a fault could hide; but not on a few games', async () => {
    const [many, few] = [
      await attentionTo(
        duel(POINTS, () => 0.5),
        { games: 30_000 },
      ),
      await attentionTo(crowd, { games: 20 }),
    ];
    expect(many.headline).toBe('This looks balanced, over 30,000 games');
    // 10,000 games each give ±1.6 points at once, and the gap reaches both ways.
    expect(many.sentences).toEqual([
      saying`At 30,000 games, the worst that these checks leave open is a gap of ${about(4.4, 1.2)} points between entrants or a gap of ${about(2.3, 0.8)} points between seats.`,
    ]);
    expect(many.steps).toMatchObject([{ kind: 'worth', pressing: true }, { kind: 'train' }]);
    expect(few.headline).toBe('Nothing is surely wrong, but 20 games cannot rule it out');
    expect([few.steps[0].kind, few.found]).toEqual(['repeat', []]);
  });

  test('with a seat edge right on our threshold is seldom accused, and its limit seldom misses the truth', async () => {
    const game = plain({ step: (_state, table) => ({ top: [table.roll(1000) <= 525 ? 0 : 1] }) });
    const results = await runsOf(game, { games: 500 });
    const all = range(200).map((run) => withAttention(results(run)).attention);
    expect(all.filter(({ concerns }) => concerns.length > 0).length).toBeLessThanOrEqual(4);
    expect(all.filter(({ limits }) => limits.some(({ figure }) => figure.high < 0.05)).length).toBeLessThanOrEqual(4);
  });
});

test('seat, score and points are each explained once, and only in our sense', () => {
  const explain = explainerOf({ evenScore: 0.5, seats: [{}, {}] });
  expect(explain("Judges' points rise", 'Moving a point helps', 'Sides are seated evenly')).toBe('');
  expect(explain('Ann scores 60%')).toEqual(saying`A score is …win.`);
  expect(explain('Seat 0 scores 3.0 points more')).toEqual(saying`A seat is …each. Points are …`);
  expect(explain('Seat 1 scores 3.0 points less')).toBe('');
});

describe('where the field has opponents', () => {
  const request = { entrants: ['Ace,strategy=rusher'], against: ['Ox,strategy=waiter'] };
  const certain = {
    ...rushing,
    step: (_state, table) => ({ top: [[0, 1].map((seat) => table.choose(seat, ['rush', 'wait'])).indexOf('rush')] }),
    actions: ['rush', 'wait'],
  };

  test('crushing them is a concern, and what only they choose is not said to be chosen by nobody', async () => {
    const { concerns } = await attentionTo(certain, request);
    expect(concerns.map(({ headline }) => headline)).toEqual([
      'Playing “rusher” beats every other strategy',
      'The entrants hardly ever lose to their opponents',
      '“wait” is never chosen by the entrants',
    ]);
    expect(concerns[2].sentences[0]).toMatch(/^None of the entrants chose it/);
  });

  test('beating them 8 times in 10 is not', async () => {
    expect(kindsOf(await attentionTo(rushing, request))).not.toContain('oneSided');
  });
});

test('a gap may not be closed by letting everyone win, and a fix that goes half way says so', async () => {
  const solo = plain({
    seats: 1,
    builds: { traits: { kit: ['poor', 'rich'] } },
    start: ([{ kit }]) => ({ kit }),
    step: ({ kit }, table) => ({ top: table.roll(10) <= (kit === 'rich' ? 8 : 4) ? [0] : [] }),
  });
  const { targets, detail } = stepOf((await attentionTo(solo)).concerns[0], 'tune');
  expect(targets).toEqual([
    saying`gap: entrants, max: ${about(20, 2)}%`,
    saying`seat: 0, min: ${about(55, 2)}%, max: ${about(65, 2)}%`,
  ]);
  expect(detail).toContain('as a first step');
});
