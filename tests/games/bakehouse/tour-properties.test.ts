import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SHOW_MODES } from '../../../sim/games/bakehouse/rules.js';
import { SKILLS } from '../../../sim/games/bakehouse/skills.js';
import { ScriptedTable } from '../../support/scripted-table.js';
import { anyStrategies, between, mixedField } from './support.js';

const SIDES = {
  duel: [1, 1],
  trios: [3, 3],
  pairs: [2, 2, 2],
  gauntlet: [1, 1, 1, 1, 1, 1],
  freeforall: [1, 1, 1, 1, 1, 1],
};

const anyTour = fc.record({
  mode: fc.constant('tour'),
  seed: fc.nat(),
  strategies: anyStrategies,
  rules: fc.record(
    {
      hp: between(1, 12),
      injury: between(0, 4),
      skillCap: between(7, 10),
      audienceStart: between(0, 35),
      sceneDifficulty: between(8, 16),
      merchandisingStacks: fc.boolean(),
      tour: fc.record(
        {
          shows: fc.array(fc.constantFrom(...SHOW_MODES), { minLength: 1, maxLength: 8 }),
          skillPoints: between(0, 4),
          bonusSkillPoints: between(0, 2),
          scenesEach: between(0, 8),
        },
        { requiredKeys: [] },
      ),
    },
    { requiredKeys: [] },
  ),
});

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** Plays a tour, and notes each show's games as they began and ended, and the scenes picked before it. */
function watch(compiled, number) {
  const tour = compiled.start(number);
  const { table } = compiled;
  const seatOf = ({ name }) => tour.company.findIndex((performer) => performer.name === name);
  const shows = compiled.plan.rules.tour.shows.map(() => ({ games: [], scenes: tour.company.map(() => []) }));
  const watcher = Object.assign(new ScriptedTable([]), {
    roll: (sides) => table.roll(sides),
    choose(seat, options) {
      const choice = table.choose(seat, options);
      if (tour.asking === 'scene') shows[tour.audiences.length].scenes[seat].push(choice);
      return choice;
    },
    play(inner) {
      const opening = structuredClone(inner.state);
      const { players } = inner;
      const playerOf = (baker) => (Array.isArray(players) ? players[baker.seat] : players(baker.seat, baker));
      expect(opening.bakers.map(playerOf)).toEqual(opening.bakers.map(seatOf));
      const outcome = table.play(inner);
      shows[tour.audiences.length].games.push({
        mode: inner.mode,
        opening,
        end: structuredClone(inner.state),
        outcome,
      });
      return outcome;
    },
  });
  let outcome: unknown;
  while (outcome === undefined) outcome = compiled.game.step(tour, watcher);
  const bakersOf = ({ games }, when) =>
    games.flatMap((game) => game[when].bakers).sort((one, other) => seatOf(one) - seatOf(other));
  return { tour, shows, outcome, seatOf, bakersOf, rules: compiled.plan.rules, game: compiled.game };
}

const holdsOfEveryTour = (check) =>
  fc.assert(
    fc.asyncProperty(anyTour, async (request) => {
      const compiled = await mixedField(request);
      for (let number = 0; number < 2; number++) check(watch(compiled, number));
    }),
    { numRuns: 30 },
  );

test('everyone plays every show once, in its format, before one audience that only the scenes have raised', () =>
  holdsOfEveryTour(({ tour, shows, rules, seatOf, bakersOf }) => {
    shows.forEach((show, number) => {
      const { games, scenes } = show;
      expect(bakersOf(show, 'opening').map(seatOf)).toEqual([0, 1, 2, 3, 4, 5]);
      for (const { mode, opening } of games) {
        expect(mode).toBe(rules.tour.shows[number]);
        expect(opening.teams.map(({ members }) => members.length)).toEqual(SIDES[mode]);
      }
      const [opening, ...later] = games.map((game) => game.opening.audience);
      expect([...later, tour.audiences[number]]).toEqual(games.map(({ end }) => end.audience));
      const takers = (scene) => scenes.filter((picks) => picks.includes(scene)).length;
      const sellers = Math.min(takers('merchandising'), rules.merchandisingStacks ? 6 : 1);
      const kayfabes = (opening - rules.audienceStart - 5 * sellers) / 2;
      expect([0, 1, 2, 3, 4, 5, 6].slice(0, takers('kayfabe') + 1)).toContain(kayfabes);
      for (const picks of scenes) {
        expect(picks).toHaveLength(number === 0 ? 0 : rules.tour.scenesEach);
        expect(new Set(picks).size).toBe(picks.length);
      }
    });
  }));

test('HP, BP and tricks refill; injuries stay but for therapy; skills grow by the audience, up to the cap', async () => {
  const seen = { injuriesKept: 0, therapies: 0, bonuses: 0, capped: 0 };
  await holdsOfEveryTour(({ tour, shows, rules, bakersOf }) => {
    const levelsOf = ({ skills, quirk, injuries }) =>
      skills.map(
        (level, skill) => level - quirk.skills[skill] + rules.injury * injuries.filter((hurt) => hurt === skill).length,
      );
    bakersOf(shows[0], 'opening').forEach((baker, seat) => {
      expect(levelsOf(baker)).toEqual(SKILLS.map((skill) => tour.company[seat].competitor[skill]));
    });
    for (let number = 1; number < shows.length; number++) {
      const bonus = tour.audiences[number - 1] > 30;
      const points = rules.tour.skillPoints + (bonus ? rules.tour.bonusSkillPoints : 0);
      bakersOf(shows[number], 'opening').forEach((baker, seat) => {
        const before = bakersOf(shows[number - 1], 'end')[seat];
        const took = (scene) => shows[number].scenes[seat].includes(scene);
        expect(baker).toMatchObject({
          hp: baker.maxHp,
          bp: 5,
          penalty: 0,
          conscious: true,
          tricksLeft: baker.quirk.trick.uses,
        });
        expect(took('socialising') ? [0, 5] : [0]).toContain(baker.hp - rules.hp);
        expect(baker.injuries).toHaveLength(before.injuries.length - took('therapy'));
        const [was, now] = [levelsOf(before), levelsOf(baker)];
        expect(now.every((level, skill) => level >= was[skill] && level <= rules.skillCap)).toBe(true);
        expect(total(now)).toBe(Math.min(total(was) + points, 6 * rules.skillCap));
        seen.injuriesKept += baker.injuries.length;
        seen.therapies += took('therapy');
        seen.bonuses += bonus;
        seen.capped += total(was) + points > 6 * rules.skillCap;
      });
    }
  });
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(0);
});

test('after every show the leader has most wins, then most points per bake, and the last leader is champion', () =>
  holdsOfEveryTour(({ tour, shows, outcome, rules, seatOf, game }) => {
    const records = tour.company.map(() => ({ won: [], points: 0, bakes: 0 }));
    const topBy = (seats, value) =>
      seats.filter((seat) => seats.every((other) => value(records[seat]) >= value(records[other])));
    let leaders = [];
    shows.forEach(({ games }, number) => {
      for (const { mode, end, outcome } of games) {
        for (const baker of end.bakers) {
          const [record, team] = [records[seatOf(baker)], end.teams[baker.seat]];
          if (!outcome.drawn && outcome.top.includes(baker.seat)) record.won.push({ mode, number });
          record.points += team.eyes + team.killer;
          record.bakes += team.bakes;
        }
      }
      leaders = topBy(
        topBy([0, 1, 2, 3, 4, 5], ({ won }) => won.length),
        ({ points, bakes }) => points / bakes,
      );
      expect(game.titles.holder(tour, 0, number + 1)?.seat).toBe(leaders.length === 1 ? leaders[0] : undefined);
    });
    expect(outcome).toEqual({ top: leaders, drawn: leaders.length > 1 });
    records.forEach(({ won }, seat) => {
      const measured = (name) => game.seatMeasures[name].of(tour, seat);
      expect(measured('wonFirstShow')).toBe(won.some(({ number }) => number === 0));
      for (const format of rules.tour.shows)
        expect(measured(`${format}Wins`)).toBe(won.filter(({ mode }) => mode === format).length);
    });
  }));
