import { expect, test } from 'vitest';
import { build, match } from './match.js';

const royale = (...set) => match('royale', [build(211), build(211), build(211)], ...set);
const standing = (state) => state.standing.map(({ seat }) => seat);

test('the highest acts first, a knock-down eliminates, and the eliminated lose their action', async () => {
  const { state, play } = await royale();
  play('1,6,3, normal,normal>2,5,5');
  expect(standing(state)).toEqual([0, 1]);
  expect(play('ropes,ropes>1,3,3')).toEqual({ top: [0], drawn: false });
  expect(state).toMatchObject({ finish: 'knocked out', attacks: 2, passes: 1 });
  expect(state.brawlers.map(({ wentFirst }) => wentFirst)).toEqual([false, true, false]);
});

test('other hits and fumbles do their damage, with no follow-up', async () => {
  const { state, play } = await royale();
  play('6,5,4, normal,normal>1,4,4,6, aerial,aerial>0,1,1, normal,normal>0,2,2');
  expect(state.brawlers.map(({ hits }) => hits)).toEqual([0, 7, 0]);
  expect(standing(state)).toEqual([0, 1, 2]);
});

test('with royale.fumbleEliminates, only a fumble with `down` does', async () => {
  const { state, play } = await royale('royale.fumbleEliminates=true');
  play('6,5,4, normal,normal>1,1,2, aerial,aerial>0,1,1');
  expect(standing(state)).toEqual([0, 2]);
});

test('a throw is a pin against the hits from before simultaneous blows, and is no attack', async () => {
  const { state, play } = await royale();
  state.brawlers[2].hits = 5;
  play('6,6,1, normal,throwOut,normal>2,throwOut>2, 4,4,1, 1,2');
  expect(standing(state)).toEqual([0, 1, 2]);
  play('normal,normal>0,2,2, 6,1,1, throwOut,throwOut>2,1,2');
  expect(standing(state)).toEqual([0, 1]);
  expect(state.attacks).toBe(2);
});

test('the last ones to go out together draw, and the rest lose', async () => {
  const { state, play } = await royale();
  expect(play('3,3,6, normal,normal>0,5,5')).toBeUndefined();
  expect(play('normal,normal>2,2,2, 1,1, ropes,ropes,ropes>2,ropes>1, 3,3, 3,3')).toEqual({ top: [1, 2], drawn: true });
  expect(state.finish).toBe('out together');
});

test('nobody can aim at himself', async () => {
  const { play } = await royale();
  expect(() => play('6,1,1, normal,normal>0')).toThrow('which is not one of');
});
