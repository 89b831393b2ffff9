import { describe, expect, test } from 'vitest';
import { easyBake, knockOut, lastRound, SMARTS, stage, times } from './support.js';

describe('the gauntlet', () => {
  /** Seat 2 is drawn first, and then seats 1, 0, 3, 4 and 5. */
  async function drawn() {
    const staged = await stage({ mode: 'gauntlet' });
    staged.play(3, 1, 1, 1, 1);
    const finish = (holder, challenger) => {
      lastRound(staged.show);
      return staged.play('bake', 'bake', easyBake(SMARTS, holder), easyBake(SMARTS, challenger));
    };
    return { ...staged, finish, onStage: () => staged.show.onStage.map(({ seat }) => seat) };
  }

  test('the winner stays on as he is, with a clean score', async () => {
    const { show, teams, bakers, finish, onStage } = await drawn();
    expect(onStage()).toEqual([2, 1]);
    const worn = { hp: 7, bp: 2, penalty: 2, skills: [4, 6, 6, 6, 6, 6] };
    Object.assign(bakers[1], structuredClone(worn));
    Object.assign(teams[1], { exchangesWon: 3, interruptions: 1, stagePoints: [30, 0, 0] });
    finish(1, 1);
    expect(onStage()).toEqual([1, 0]);
    expect(bakers[1]).toMatchObject(worn);
    expect(teams[1]).toMatchObject({ stagePoints: [0, 0, 0], interruptions: 0, exchangesWon: 0, bakes: 1 });
    expect([show.stage, show.round]).toEqual([0, 0]);
  });

  test('the holder stays on after a draw, and the last winner takes the show', async () => {
    const { game, show, finish, onStage } = await drawn();
    for (let bake = 0; bake < 4; bake++) finish(1, 1);
    expect(onStage()).toEqual([2, 5]);
    expect(finish(1, 2)).toEqual({ top: [5], drawn: false });
    expect([2, 5].map((seat) => game.seatMeasures.points.of(show, seat))).toEqual([5 * 117, 118]);
  });

  test('a winner who is unconscious misses the first round of the next bake', async () => {
    const { show, teams, bakers, play, onStage } = await drawn();
    lastRound(show);
    teams[2].stagePoints[0] = 100;
    knockOut(bakers[2], 8);
    play('bake', easyBake());
    expect(onStage()).toEqual([2, 0]);
    expect(bakers[2].conscious).toBe(false);
    play('bake', easyBake());
    expect(bakers[2]).toMatchObject({ conscious: true, hp: 1 });
    expect(teams[2].interruptions).toBe(1);
  });
});

describe('the free-for-all', () => {
  /** Seats 0 and 1 are left, and frail. Seat 5, who is out, has the most points. */
  async function lastTwo() {
    const staged = await stage({ mode: 'freeforall' });
    staged.show.rounds = 1;
    for (const baker of staged.bakers.slice(2)) knockOut(baker, 0);
    for (const baker of staged.bakers) Object.assign(baker, { hp: 1, skills: [6, 6, 6, 1, 6, 6] });
    staged.teams[5].stagePoints[0] = 500;
    return staged;
  }

  test('nobody wakes', async () => {
    const { bakers, play } = await lastTwo();
    expect(play('bake', 'bake', times(2, easyBake()))).toBeUndefined();
    expect(bakers.filter(({ conscious }) => conscious)).toHaveLength(2);
  });

  test('the last one left wins, whatever the points', async () => {
    const { teams, play } = await lastTwo();
    teams[1].stagePoints[0] = 100;
    expect(play('attack', 'bake', ['damage', 6, 1], 1)).toEqual({ top: [0], drawn: false });
  });

  test('the judges decide among those left', async () => {
    const { show, play } = await lastTwo();
    lastRound(show);
    expect(play('bake', 'bake', easyBake(), easyBake(SMARTS, 2))).toEqual({ top: [1], drawn: false });
  });

  test('if none is left, they decide among those who fell last', async () => {
    const { teams, play } = await lastTwo();
    teams[1].stagePoints[1] = 1;
    expect(play('bake', 'bake', times(2, [SMARTS, 3, 1, 6, 6, 6, 1]))).toEqual({ top: [1], drawn: false });
  });
});
