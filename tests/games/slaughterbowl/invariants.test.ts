import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../sim/api/dice.js';
import { EMPTY, YELLOW } from '../../../sim/games/slaughterbowl/colours.js';
import { yellowsInPlay } from '../../../sim/games/slaughterbowl/day.js';
import { diceOn, groupAt, runsThrough, shapesAt } from '../../../sim/games/slaughterbowl/tray.js';
import { compiled } from '../../support/play.js';
import { trayOf } from './position.js';

const between = (min, max) => fc.integer({ min, max });
const adjacent = (size, a, b) =>
  Math.abs((a % size) - (b % size)) + Math.abs(Math.floor(a / size) - Math.floor(b / size)) === 1;

const player = fc
  .tuple(fc.array(between(1, 4), { minLength: 5, maxLength: 5 }), fc.constantFrom('none', 'rally', 'quickHealer'))
  .map(
    ([[arm, leg, brain, body, smile], talent]) =>
      `Arm${arm} Leg${leg} Brain${brain} Body${body} Smile${smile} talent:${talent}`,
  );

const opponent = between(4, 6).chain((tray) => {
  const most = Math.floor((tray * tray) / 4);
  const dice = between(0, most);
  return fc.record({ tray: fc.constant(tray), black: dice, white: dice, yellow: between(1, most), red: dice });
});

const requests = fc
  .record({
    seed: fc.nat(),
    team: fc.array(player, { minLength: 3, maxLength: 6 }),
    strategy: fc.constantFrom('random', 'playmaker', 'drill'),
    gm: fc.constantFrom('random', 'schemer', 'shooter'),
    opponent,
    rules: fc.record({
      morale: between(0, 9),
      roundsPerHalf: between(1, 12),
      minimumTotal: between(0, 20),
      firstYellowRolls: fc.boolean(),
      smileOnField: fc.boolean(),
    }),
  })
  .map(({ seed, team, strategy, gm, opponent, rules }) => ({
    game: 'slaughterbowl',
    seed,
    entrants: [team.join('+')],
    strategies: [strategy],
    against: [`visitors,strategy=${gm}`],
    rules: [{ ...rules, statCap: 4, buildPoints: 20, opponents: { visitors: { ...opponent } } }],
  }));

/** What a tray's counts, totals and open dice must be, worked out from its cells alone. */
function recount({ size, colours, faces }) {
  const cells = range(size * size);
  const ofColour = range(4).map((colour) => cells.filter((cell) => colours[cell] === colour));
  const hemmedIn = (cell) =>
    cells.filter((other) => adjacent(size, cell, other) && colours[other] !== EMPTY).length === 4;
  return {
    counts: ofColour.map(({ length }) => length),
    totals: ofColour.map((dice) => dice.reduce((sum, cell) => sum + faces[cell], 0)),
    open: cells.filter((cell) => colours[cell] !== EMPTY && !hemmedIn(cell)),
  };
}

test('whatever is played, dice are conserved, everything stays in range, and the game ends on time', async () => {
  await fc.assert(
    fc.asyncProperty(requests, async (request) => {
      const ready = await compiled(request);
      const [{ morale, roundsPerHalf, opponents }] = request.rules;
      const { black, white, yellow, red } = opponents.visitors;
      const day = ready.start(0);

      // What the choices of a step should do to the number of dice, and of Yellow dice.
      let added = 0;
      let yellowChange = 0;
      const { table } = ready;
      const choose = table.choose.bind(table);
      table.choose = (seat, options) => {
        const choice = choose(seat, options);
        if (choice === 'add White' || choice === 'add Red') added++;
        yellowChange += +(choice === 'recolour') - +(choice === 'score') - (day.asked === 'yellows' ? choice : 0);
        return choice;
      };

      let outcome: unknown;
      for (let steps = 1; outcome === undefined; steps++) {
        expect(steps).toBeLessThanOrEqual(2 * (1 + roundsPerHalf * (day.players.length + 1)));
        const kickOff = day.round === 0;
        const dice = (kickOff ? black + white + yellow + red : diceOn(day.tray)) + day.diceRemoved;
        const yellows = kickOff ? yellow : yellowsInPlay(day);
        [added, yellowChange] = [0, 0];
        outcome = ready.game.step(day, table);

        const { tray } = day;
        expect(tray).toMatchObject(recount(tray));
        expect(diceOn(tray) + day.diceRemoved).toBe(dice + added);
        if (day.round > 0) expect(yellowsInPlay(day)).toBe(yellows + yellowChange);
        else expect(tray.counts[YELLOW]).toBeLessThanOrEqual(yellows + yellowChange);
        expect(
          tray.faces.every((face, cell) => (tray.colours[cell] === EMPTY ? face === EMPTY : face >= 1 && face <= 6)),
        ).toBe(true);
        expect(day.morale >= 0 && day.morale <= morale && day.players.every(({ held }) => held >= 0)).toBe(true);
      }
      expect(structuredClone(day)).toEqual(day);
    }),
    { numRuns: 150 },
  );
});

test('groups and runs are those that a search of every path finds', () => {
  const die = fc.tuple(fc.constantFrom(...'BWYR'), between(1, 6)).map((parts) => parts.join(''));
  const cell = fc.oneof({ arbitrary: die, weight: 6 }, { arbitrary: fc.constant('.'), weight: 1 });
  const trays = between(4, 6).chain((size) => fc.array(cell, { minLength: size * size, maxLength: size * size }));
  fc.assert(
    fc.property(trays, (picture) => {
      const tray = trayOf(picture.join(' '));
      const { size, colours, faces } = tray;
      const dice = range(size * size).filter((each) => colours[each] !== EMPTY);
      const paths = dice.map((each) => [each]);
      for (const path of paths) {
        const next = dice.filter((each) => adjacent(size, path.at(-1), each) && faces[each] === faces[path.at(-1)] + 1);
        paths.push(...next.map((each) => [...path, each]));
      }
      const connected = (marks, start) => {
        const group = new Set([start]);
        for (const member of group)
          for (const each of dice) if (adjacent(size, member, each) && marks[each] === marks[start]) group.add(each);
        return [...group].sort();
      };
      for (const start of dice) {
        const runs = paths.filter((path) => path.length >= 3 && path.includes(start));
        const [byColour, byNumber] = [connected(colours, start), connected(faces, start)];
        expect(runsThrough(tray, start).sort()).toEqual(runs.sort());
        expect([groupAt(tray, colours, start).sort(), groupAt(tray, faces, start).sort()]).toEqual([
          byColour,
          byNumber,
        ]);
        const shapes = [
          'die',
          byColour.length > 1 && 'colour group',
          byNumber.length > 1 && 'number group',
          runs.length > 0 && 'run',
        ];
        expect(shapesAt(tray, start)).toEqual(shapes.filter(Boolean));
      }
    }),
    { numRuns: 200 },
  );
});

test('every die is as likely to land in any cell', async () => {
  const ready = await compiled({ game: 'slaughterbowl', against: ['Few,tray=4,black=0,white=0,yellow=2,red=0'] });
  const games = 8000;
  const landings = Array(16).fill(0);
  for (let number = 0; number < games; number++) {
    const day = ready.start(number);
    ready.game.step(day, ready.table);
    for (const cell of range(16)) landings[cell] += +(day.tray.colours[cell] === YELLOW);
  }
  for (const count of landings) expect(Math.abs(count - games / 8)).toBeLessThan(4 * Math.sqrt((games * 7) / 64));
});
