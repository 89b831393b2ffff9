import { describe, expect, test } from 'vitest';
import { hitsTaken } from '../../../sim/games/wrestlefest/bout-state.js';
import { build, match } from './match.js';

const EVEN = [build(211), build(211)];
const TEAMS = [`${build(211)}+${build(40)}`, `${build(211)}+${build(4)}`];
const SEAT_0_WINS = { top: [0] };
const SEAT_1_WINS = { top: [1] };
const DRAW = { top: [0, 1], drawn: true };

/** A bout in which seat 0 has just won the opening roll, with these hits already taken. */
async function bout(mode, entrants, hits = [0, 0], ...set) {
  const made = await match(mode, entrants, ...set);
  made.play('6,1');
  [made.state.attacker.hits, made.state.defender.hits] = hits;
  return made;
}

describe("the author's worked example", () => {
  const script = '1,4, aerial,4,2,4,2, normal,6,3,2,6, normal,3,4,1,5, ropes,3,3,1, pin,1,1';
  const entrants = ['Amazing Grace', 'Death Incarnate'];

  test('plays out roll for roll', async () => {
    const { state, play } = await match('singles', entrants, 'immediatePin=true');
    expect(play(script)).toEqual(SEAT_1_WINS);
    expect(state).toMatchObject({ finish: 'pin', attacks: 4, firstSeat: 1 });
    expect([hitsTaken(state, 0), hitsTaken(state, 1)]).toEqual([2, 3]);
  });

  test('needs immediatePin', async () => {
    const { play } = await match('singles', entrants);
    expect(() => play(script)).toThrow('is "pin", but the game rolls a d6');
  });
});

describe('singles', () => {
  test('the opening roll adds Speed, and ties are rerolled', async () => {
    const { state, play } = await match('singles', [build(400), build(40)]);
    play('1,5');
    expect(state.firstSeat).toBe(-1);
    play('1,6');
    expect(state).toMatchObject({ firstSeat: 1, attacker: { seat: 1 } });
  });

  test('on a check, a 6 always passes and a 1 always fails', async () => {
    const weak = await bout('singles', [build(4), build(40)], [0, 0], 'followUp.target=20');
    weak.play('normal,3,4,6,6');
    expect(weak.state).toMatchObject({ attacker: { seat: 0 }, defender: { hits: 2 } });
    const strong = await bout('singles', [build(40), build(4)], [0, 0], 'followUp.target=-20', 'bruteForce.target=0');
    strong.play('normal,3,4,1,1');
    expect(strong.state).toMatchObject({ attacker: { seat: 1, hits: 1 } });
  });

  test('each attack of a streak, a miss too, makes the follow-up harder by 1', async () => {
    const { state, play } = await bout('singles', [build(400), build(4)]);
    play('normal,2,2,2, normal,2,2,3');
    expect(state).toMatchObject({ attacker: { seat: 0 }, streak: 2 });
    play('normal,2,2,3');
    expect(state).toMatchObject({ attacker: { seat: 1 }, streak: 0 });
  });

  test('a hit of 0 hits still checks Brute Force', async () => {
    const { state, play } = await bout('singles', EVEN, [0, 0], 'attacks.normal.7.hits=0');
    play('normal,3,4,6,6');
    expect(state.defender.hits).toBe(1);
  });

  test('a grounded defender stays down when hit, and gets up on a miss', async () => {
    const { state, play } = await bout('singles', EVEN);
    play('normal,5,5,1,6, normal,3,4,1,6');
    expect(state.defenderDown).toBe(true);
    play('normal,2,2,6');
    expect(() => play('pin')).toThrow('chose "pin"');
  });

  test('a wrestler who gains the turn is on his feet', async () => {
    const { state, play } = await bout('singles', EVEN);
    play('normal,5,5,1,1');
    expect(state).toMatchObject({ attacker: { seat: 1 }, defenderDown: false });
  });

  test('a fumble with `down` hurts and grounds the fumbler', async () => {
    const { state, play } = await bout('singles', EVEN);
    play('aerial,1,1');
    expect(state).toMatchObject({ defender: { seat: 0, hits: 4 }, defenderDown: true });
    expect(play('pin,1,1')).toEqual(SEAT_1_WINS);
  });

  test('a free pin is against the new total, and a kick-out leaves him down', async () => {
    const pinned = await bout('singles', EVEN, [0, 2]);
    expect(pinned.play('normal,6,6,1, 1,2')).toEqual(SEAT_0_WINS);
    const { state, play } = await bout('singles', EVEN, [0, 2]);
    play('normal,6,6,1, 2,2, 6');
    expect(state).toMatchObject({ attacker: { seat: 0 }, defenderDown: true });
  });

  test('a hold uses its own table, and an escape passes the turn', async () => {
    const held = async (dice) => {
      const { state, play } = await bout('singles', EVEN, [0, 24]);
      return [play(`normal,5,5,1,6, submission,${dice}`), state.finish, state.attacker.seat];
    };
    expect(await held('4,4')).toEqual([SEAT_0_WINS, 'submission', 0]);
    expect(await held('4,5')).toEqual([undefined, 'unfinished', 1]);
  });

  test.each([
    [false, undefined],
    [true, SEAT_0_WINS],
  ])('with naturalTwoLoses %s, a double 1 from Stamina 4', async (on, outcome) => {
    const { play } = await bout('singles', [build(211), build(4)], [0, 0], `naturalTwoLoses=${on}`);
    expect(play('normal,5,5,1,6, pin,1,1')).toEqual(outcome);
  });

  test('the time limit needs both past it, and waits for the turn to pass', async () => {
    expect((await bout('singles', EVEN, [40, 50])).play('normal,2,2,1')).toBeUndefined();
    const { state, play } = await bout('singles', EVEN, [41, 41]);
    expect(play('normal,2,2,6')).toBeUndefined();
    expect(play('normal,2,2,1')).toEqual(DRAW);
    expect(state.finish).toBe('time limit');
  });

  test('immediatePin may be turned down, and is not offered on top of a free pin', async () => {
    const { state, play } = await bout('singles', EVEN, [0, 0], 'immediatePin=true');
    play('normal,5,5,1,followUp,6, normal,6,6,1,6,6,6');
    expect(state).toMatchObject({ attacker: { seat: 0 }, streak: 2 });
  });
});

describe('eliminator', () => {
  test('a pin cell only grounds, and there is no pin to choose', async () => {
    const { state, play } = await bout('eliminator', EVEN);
    play('normal,6,6,1,6');
    expect(state.defenderDown).toBe(true);
    expect(() => play('pin')).toThrow('chose "pin"');
  });

  test('under immediatePin, a pin cell offers the hold', async () => {
    const { play } = await bout('eliminator', EVEN, [0, 30], 'immediatePin=true');
    expect(play('normal,6,6,1,submission,1,1')).toEqual(SEAT_0_WINS);
  });
});

describe('steel cage', () => {
  test('ropes hits add 2 to Brute Force, and others do not', async () => {
    const { state, play } = await bout('cage', EVEN);
    play('ropes,3,4,4,6');
    expect(state.defender.hits).toBe(2);
    play('normal,3,4,4,6');
    expect(state.defender.hits).toBe(3);
  });

  test('there are no pins or time limit, and the 61st hit loses at once', async () => {
    const { state, play } = await bout('cage', EVEN, [59, 56], 'immediatePin=true');
    expect(play('normal,6,6,1,1')).toBeUndefined();
    expect(play('normal,4,4,1')).toEqual(SEAT_1_WINS);
    expect(state.finish).toBe('beaten down');
  });

  test('every fumble costs 1 more, and can lose the match', async () => {
    expect((await bout('cage', EVEN, [60, 0])).play('normal,1,2')).toEqual(SEAT_1_WINS);
  });
});

describe('tag team', () => {
  test('a 1 disqualifies a double team, which then is no attack', async () => {
    const { state, play } = await bout('tag', TEAMS);
    expect(play('doubleTeam,1')).toEqual(SEAT_1_WINS);
    expect(state).toMatchObject({ finish: 'disqualification', attacks: 0 });
  });

  test("a double team's Brute Force has the higher Strength + 1", async () => {
    const { state, play } = await bout('tag', TEAMS, [0, 0], 'bruteForce.target=7');
    play('doubleTeam,2,3,3,2,6');
    expect(state.defender.hits).toBe(3);
    play('doubleTeam,2,3,3,3,6');
    expect(state.defender.hits).toBe(7);
  });

  test('a tag is 2d6 + Speed on the pin table, and passes the turn either way', async () => {
    const tagged = async (dice) => {
      const { state, play } = await bout('tag', TEAMS, [21, 0]);
      play(`tag,${dice}`);
      return [state.attacker.seat, state.defender.hits, state.partners[0].hits];
    };
    expect(await tagged('3,3')).toEqual([1, 0, 21]);
    expect(await tagged('2,3')).toEqual([1, 21, 0]);
  });

  test('partners heal after attacks only, but not the one who joins a double team', async () => {
    const { state, play } = await bout('tag', TEAMS);
    const partnersHits = () => state.partners.map(({ hits }) => hits);
    [state.partners[0].hits, state.partners[1].hits] = [5, 2];
    play('normal,2,2,6');
    expect(partnersHits()).toEqual([4, 1]);
    play('doubleTeam,2,3,4,1,6, pin,6,6');
    expect(partnersHits()).toEqual([4, 0]);
    play('normal,1,2');
    expect(partnersHits()).toEqual([3, 0]);
    expect(state.partners.map(({ healed }) => healed)).toEqual([2, 2]);
    // The partners' first hits count in full, beside those dealt in the ring.
    const inRing = state.attacker.hits + state.defender.hits;
    expect(hitsTaken(state, 0) + hitsTaken(state, 1)).toBe(5 + 2 + inRing);
  });

  test('the time limit looks at the ring after a tag', async () => {
    expect((await bout('tag', TEAMS, [41, 41])).play('tag,6,6')).toBeUndefined();
    expect((await bout('tag', TEAMS, [41, 41])).play('tag,1,1')).toEqual(DRAW);
  });

  test('it is drawn once the turn has passed tag.maxTurns times', async () => {
    const { state, play } = await bout('tag', TEAMS, [0, 0], 'tag.maxTurns=2');
    expect(play('tag,6,6, tag,6,6')).toEqual(DRAW);
    expect(state.finish).toBe('turn limit');
  });
});
