import { describe, expect, test } from 'vitest';
import { ScriptedTable } from '../../support/scripted-table.js';
import { easyBake, FINESSE, PASSION, SMARTS, STAMINA, STRENGTH, stage, times } from './support.js';

/** Dice that leave the six in seat order: duels of 0 v 1, 2 v 3 and 4 v 5. */
const IN_ORDER = times(5, 1);

async function onTour(set = []) {
  const { game, show: tour, play } = await stage({ mode: 'tour', set });
  return { game, tour, company: tour.company, play };
}

/** A tour after its first show, with one scene each, no growth, and tests that sixes pass on a 4. */
async function betweenShows(set = [], audience = 5) {
  const staged = await onTour(['tour.scenesEach=1', 'tour.skillPoints=0', 'sceneDifficulty=10', ...set]);
  Object.assign(staged.tour, { betweenShows: true, audiences: [audience], leaders: [0], audience });
  return staged;
}

/** The opening states of the next show's games, none of which is played. */
function nextShow({ game, tour }, draw = IN_ORDER) {
  const shows = [];
  const play = ({ state }) => shows.push(state) && { top: [0] };
  for (const performer of tour.company) performer.bakes = 1;
  game.step(tour, Object.assign(new ScriptedTable(draw), { play }));
  return shows;
}

describe('a show', () => {
  const SHORT = ['roundsPerStage=1', 'exchangesPerRound=1'];
  /** Both bake three times, the first side with this face and the second with 1s. */
  const quietDuel = (face) => times(3, ['bake', 'bake', easyBake(SMARTS, face), easyBake()]);

  test('the champion has most wins, then most points per bake, and a drawn duel is won by nobody', async () => {
    const { game, tour, company, play } = await onTour([...SHORT, 'tour.shows=[duel]']);
    // The 6 swaps the first and the last, so that 5 meets 1, and 4 meets 0.
    expect(play(6, 1, 1, 1, 1, quietDuel(3), quietDuel(1), quietDuel(2))).toEqual({ top: [5], drawn: false });
    expect(company.map(({ wins }) => wins.length)).toEqual([0, 0, 0, 0, 1, 1]);
    // 100, and four counts of a bake of 16 + the face.
    expect(company.map(({ points }) => points)).toEqual([168, 168, 168, 168, 172, 176]);
    expect([0, 1].map((shows) => game.titles.holder(tour, 0, shows))).toEqual([undefined, { seat: 5 }]);
  });

  test('those level on both counts draw, and the title is vacant', async () => {
    const { game, tour, play } = await onTour([...SHORT, 'tour.shows=[duel]']);
    expect(play(IN_ORDER, quietDuel(3), quietDuel(2), quietDuel(3))).toEqual({ top: [0, 4], drawn: true });
    expect(game.titles.holder(tour, 0, 1)).toBeUndefined();
    expect(game.measures.champion.of(tour)).toBe('title shared');
  });

  test('three duels share one audience, and fans make a change 1 larger either way', async () => {
    const { tour, company, play } = await onTour(SHORT);
    company[2].preparation.fans = company[4].preparation.fans = 1;
    const drama = (face, against) => ['attack', 'attack', 1, 'drama', face, against, quietDuel(1).slice(1)];
    play(IN_ORDER, drama(2, 1), drama(1, 2), quietDuel(1));
    expect(tour.audiences).toEqual([5 + 5 - 6]);
    const again = await onTour(SHORT);
    again.company[4].preparation.fans = 1;
    again.play(IN_ORDER, drama(2, 1), drama(2, 1), drama(2, 1));
    expect(again.tour.audiences).toEqual([5 + 5 + 5 + 6]);
  });

  test("each stage's preparation adds to its baking checks", async () => {
    const { company, play } = await onTour(SHORT);
    company[0].preparation.baking = [1, 10, 100];
    play(IN_ORDER, times(3, quietDuel(1)));
    expect(company[0].points - company[1].points).toBe(2 * 1 + 10 + 100);
  });

  test('a sparring bonus goes into the first check against that rival, and no other', async () => {
    const { bakers, play } = await stage({ mode: 'freeforall', set: ['exchangesPerRound=2'] });
    bakers[0].sparring = [0, 4, 9, 0, 0, 0];
    bakers[1].sparring = [2, 0, 0, 0, 0, 0];
    play('attack', times(5, 'bake'), 1, ['damage', 3, 3, 'fightOn'], ['damage', 3, 3], times(4, easyBake()));
    expect([bakers[0].hp, bakers[1].hp]).toEqual([30, 28]);
    expect(bakers[0].sparring).toEqual([0, 0, 9, 0, 0, 0]);
  });
});

describe('growth', () => {
  const NO_SCENES = ['tour.skillPoints=1', 'tour.scenesEach=0'];

  test.each([
    [30, 1],
    [31, 2],
  ])('an audience of %d gives %d', async (audience, points) => {
    const { company, play } = await betweenShows(NO_SCENES, audience);
    play(times(6 * points, FINESSE));
    expect(company.map(({ skills }) => skills[FINESSE])).toEqual(times(6, 6 + points));
  });

  test('the cap is on the skill before injuries, and a point with nowhere to go is lost', async () => {
    const refused = await betweenShows(NO_SCENES);
    refused.company[0].levels[STRENGTH] = 10;
    expect(() => refused.play(times(6, STRENGTH))).toThrow('seat 0');
    const { company, play } = await betweenShows(NO_SCENES);
    company[0].levels.fill(10);
    play(times(5, STRENGTH));
    expect(company.map(({ skills }) => skills[STRENGTH])).toEqual([6, 7, 7, 7, 7, 7]);
  });
});

describe('scenes', () => {
  const TESTED = ['ingredients', 'recipe', 'decoration', 'fans', 'socialising', 'kayfabe'];
  const gifts = ({ bakers, audience }) => [
    audience,
    ...bakers.map(({ baking, fans, hp, maxHp }) => [...baking, fans, hp, maxHp]),
  ];
  const NOTHING = [0, 0, 0, 0, 30, 30];

  test('a test that reaches the difficulty gives its bonus, for the next show only', async () => {
    const staged = await betweenShows([], 20);
    staged.play(TESTED, times(6, 4));
    expect(gifts(nextShow(staged)[0])).toEqual([
      5 + 2,
      [1, 0, 0, 0, 30, 30],
      [0, 1, 0, 0, 30, 30],
      [0, 0, 1, 0, 30, 30],
      [0, 0, 0, 1, 30, 30],
      [0, 0, 0, 0, 35, 35],
      NOTHING,
    ]);
    staged.play(TESTED, times(6, 3));
    expect(gifts(nextShow(staged)[0])).toEqual([5, ...times(6, NOTHING)]);
  });

  test('a test is on his best skill as it stands, and kayfabe stacks', async () => {
    const { tour, company, play } = await betweenShows();
    company[0].skills[PASSION] = company[1].skills[STAMINA] = 9;
    play(times(6, 'kayfabe'), times(6, 1));
    expect(tour.audience).toBe(5 + 2 * 2);
  });

  test.each([
    [false, 10],
    [true, 35],
  ])('with merchandisingStacks %s, six sellers open the show at %d', async (stacks, audience) => {
    const staged = await betweenShows([`merchandisingStacks=${stacks}`]);
    staged.play(times(6, 'merchandising'));
    expect(nextShow(staged)[0].audience).toBe(audience);
  });

  test('sparring gives 4 and 2, which follow the two through the draw', async () => {
    const staged = await betweenShows();
    staged.play('sparring', 'sparring', times(4, 'merchandising'), 1, 5);
    const [{ bakers }] = nextShow(staged, [6, 1, 1, 1, 1]);
    expect(bakers.map(({ sparring }) => sparring)).toEqual([
      [0, 2, 0, 0, 0, 0],
      [4, 0, 0, 0, 0, 2],
      ...times(3, undefined),
      [0, 4, 0, 0, 0, 0],
    ]);
  });

  test('therapy removes the one injury that he picks, and the others go into the next show', async () => {
    const staged = await betweenShows();
    Object.assign(staged.company[0], { injuries: [SMARTS, STRENGTH, SMARTS], skills: [4, 2, 6, 6, 6, 6] });
    staged.play('therapy', times(5, 'merchandising'), SMARTS);
    expect(nextShow(staged)[0].bakers[0]).toMatchObject({ injuries: [STRENGTH, SMARTS], skills: [4, 4, 6, 6, 6, 6] });
  });

  test('nobody may repeat a scene, have therapy unhurt, or spar with himself', async () => {
    const refuses = async (...script) => {
      const { play } = await betweenShows(['tour.scenesEach=2']);
      expect(() => play(...script)).toThrow('seat 0');
    };
    await refuses(times(12, 'merchandising'));
    await refuses(times(6, 'therapy'));
    await refuses('sparring', times(5, 'merchandising'), 0);
  });
});
