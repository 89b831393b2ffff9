import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../sim/api/dice.js';
import { compiled } from '../../support/play.js';
import { SEASON } from './road.js';

const STATS = ['arm', 'leg', 'brain', 'body', 'smile'];
const between = (min, max) => fc.integer({ min, max });
const total = (items, of) => items.reduce((sum, item) => sum + of(item), 0);

const player = fc
  .tuple(
    fc.array(between(1, 3), { minLength: 5, maxLength: 5 }),
    fc.constantFrom('none', 'rally', 'talentScout', 'eyeForTheOpposition', 'goodWithFans'),
  )
  .map(([ratings, talent]) => `${STATS.map((stat, place) => `${stat}=${ratings[place]}`)},talent=${talent}`);

const requests = fc
  .record({
    seed: fc.nat(),
    team: fc.array(player, { minLength: 3, maxLength: 6 }),
    strategy: fc.constantFrom('random', 'skipper', 'journeyman'),
    gm: fc.constantFrom('random', 'schemer', 'shooter'),
    season: between(1, 8).chain((stops) =>
      fc.record({
        stops: fc.constant(stops),
        winsToQualify: between(0, stops),
        startingMoney: between(0, 20),
        growthCost: between(1, 3),
        crew: fc.record({ cost: between(0, 5), topLevel: between(0, 3) }),
        indulgences: fc.record({ die: between(3, 8) }),
        recovery: fc.record({ scenes: between(0, 4) }),
      }),
    ),
  })
  .map(({ seed, team, strategy, gm, season }) => ({
    ...SEASON,
    seed,
    entrants: [team.join('+')],
    strategies: [strategy],
    against: [`strategy=${gm}`],
    rules: [{ buildPoints: 15, season: JSON.parse(JSON.stringify(season)) }],
  }));

/** Plays a road, and gives each step: the road before and after, the manager's choices and any Game Day's outcome. */
function stepsOf(ready) {
  const { table, game } = ready;
  const road = ready.start(0);
  const steps = [];
  const [choose, play] = [table.choose.bind(table), table.play.bind(table)];
  table.choose = (seat, options) => {
    const choice = choose(seat, options);
    steps.at(-1).choices.push({ seat, asked: road.asked, actor: road.actor, choice });
    return choice;
  };
  table.play = (inner) => {
    steps.at(-1).day = inner.state;
    return play(inner);
  };
  while (steps.at(-1)?.outcome === undefined) {
    const step = { before: structuredClone(road), choices: [] };
    steps.push(step);
    Object.assign(step, { outcome: game.step(road, table), after: structuredClone(road) });
  }
  return steps;
}

function checkStep({ before, after, choices, day }, { season, statCap }) {
  const answers = (question) => choices.filter(({ asked, choice }) => asked === question && choice !== 'pass');
  const gained = (list, of) => total(after[list], of) - total(before[list], of);
  expect(choices.filter(({ seat }) => seat !== 0)).toEqual([]);
  expect(
    Math.min(after.fame, after.money, ...after.players.flatMap((each) => [each.conditions, each.growth])),
  ).toBeGreaterThanOrEqual(0);
  expect(Math.max(...after.players.flatMap((each) => STATS.map((stat) => each[stat])))).toBeLessThanOrEqual(statCap);
  expect(Math.max(...after.crew.map(({ level }) => level))).toBeLessThanOrEqual(season.crew.topLevel);
  const ranks = after.players.flatMap(({ indulgences }) => indulgences.map(({ rank }) => rank));
  expect(ranks.filter((rank) => rank < 0 || rank > season.indulgences.die)).toEqual([]);

  // Stats rise only for growth points, and conditions go only in a scene, one to a scene.
  expect(gained('players', (each) => total(STATS, (stat) => each[stat]))).toBe(answers('growth').length);
  after.players.forEach(({ conditions }, place) => {
    const scenes = answers('scene').filter(({ actor }) => actor === place);
    expect(before.players[place].conditions - conditions).toBeLessThanOrEqual(scenes.length);
  });
  const helpedCrew = answers('helped').filter(({ choice }) => choice !== 'himself');
  expect(gained('crew', ({ level }) => level)).toBe(answers('hire').length + helpedCrew.length);

  if (before.phase === 'town') {
    expect(answers('townAction').map(({ actor }) => actor)).toEqual(range(after.players.length));
    const wages = answers('townAction').filter(({ choice }) => choice === 'work').length * season.town.work.money;
    const cheapest = Math.max(0, season.crew.cost - season.talents.talentScout);
    expect(after.money).toBeLessThanOrEqual(before.money + wages - answers('hire').length * cheapest);
  }
  if (before.phase === 'recovery') expect(answers('scene').length).toBeLessThanOrEqual(season.recovery.scenes);
  if (before.phase === 'game') {
    expect(day.half).toBe(2);
    expect(after.results.at(-1)).toBe(['lost', 'drawn', 'won'][1 + Math.sign(day.points[0] - day.points[1])]);
    expect(after.players.map(({ conditions }) => conditions)).toEqual(day.players.map(({ conditions }) => conditions));
    expect(day.bennies + day.bonusDice).toBeLessThanOrEqual(before.prepared.bennies + before.prepared.bonusDice);
    expect(Math.min(day.bennies, day.bonusDice)).toBeGreaterThanOrEqual(0);
  }
}

test('whoever manages, every step keeps the rules, and the titles follow from the Game Days', async () => {
  const finishes = new Set();
  await fc.assert(
    fc.asyncProperty(requests, async (request) => {
      const ready = await compiled(request);
      const { stops, winsToQualify } = ready.plan.rules.season;
      const steps = stepsOf(ready);
      for (const step of steps) checkStep(step, ready.plan.rules);

      const leads = steps.flatMap(({ day }) => (day ? [day.points[0] - day.points[1]] : []));
      const through = (round) =>
        leads.slice(0, Math.min(round, stops)).filter((lead) => lead > 0).length >= winsToQualify;
      const finals = leads.slice(stops);
      const champion = finals.at(-1) > 0;
      expect(steps.map(({ before }) => before.phase)).toEqual([
        ...range(stops).flatMap(() => ['travel', 'town', 'game', 'recovery']),
        ...finals.map(() => 'game'),
      ]);
      expect(finals.findIndex((lead) => lead !== 0)).toBe(finals.length - 1);
      expect(finals.length > 0).toBe(through(stops));

      const { after: road, outcome } = steps.at(-1);
      const held = (title) => range(stops + 2).map((round) => ready.game.titles.holder(road, title, round)?.seat === 0);
      expect(held(0)).toEqual(range(stops + 2).map(through));
      expect(held(1)).toEqual([...Array(stops + 1).fill(false), champion]);
      expect(outcome).toEqual({ top: [champion ? 0 : 1] });
      finishes.add(ready.game.measures.finish.of(road));
    }),
    { numRuns: 100 },
  );
  expect(finishes.size).toBe(3);
});
