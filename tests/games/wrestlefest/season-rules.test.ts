// An auditor watches whole seasons from the ringside, keeps its own books, and holds every round to the rules.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../sim/api/dice.js';
import { workspace } from '../../support/cli.js';
import { compiled } from '../../support/play.js';
import { ScriptedTable } from '../../support/scripted-table.js';

const here = workspace();
const MATCHES = { 'Tag Team': 'tag', Eliminator: 'eliminator', 'Steel Cage': 'cage', 'Battle Royale': 'royale' };
const ORDER = [
  'WrestleFest',
  'Tag Team',
  'TV',
  'Australian',
  'Transcontinental',
  'Eliminator',
  'Steel Cage',
  'Battle Royale',
  ...range(8).map((place) => `Singles ${place + 1}`),
];
const matchOf = (title) => MATCHES[title] ?? 'singles';
const exclusive = (title) => title !== 'Tag Team' && title !== 'Battle Royale';

// A wrestler's name is his stable's letter and his place in it, and a tag team's is its two names: `c1 c3`.
const stableOf = (name) => name[0];
const teamOf = (stable) => `${stable}1 ${stable}3`;

function rosterOf(stables, titles) {
  const entrants = stables.map((stable, place) => ({
    name: stable,
    members: range(5).map((member) => {
      const speed = (place + member) % 5;
      return { name: `${stable}${member}`, speed, strength: 4 - speed, stamina: 0 };
    }),
    tagTeam: teamOf(stable).split(' '),
  }));
  return here.write('stables.json', JSON.stringify({ titles, entrants }));
}

function namesIn({ brawlers, attacker, defender, partners }) {
  if (brawlers) return brawlers.map(({ name }) => name);
  return [attacker, defender].map(({ name, seat }) => (partners.length > 0 ? `${name} ${partners[seat].name}` : name));
}

/** Plays a season, and gives each round's bouts, those of its series, and the holders after it. */
function watch(ready, number) {
  const { game, table } = ready;
  const state = ready.start(number);
  const rounds = [];
  let bouts = [];
  const ringside = Object.assign(new ScriptedTable([]), {
    roll: (sides) => table.roll(sides),
    choose: (seat, options) => table.choose(seat, options),
    play(inner) {
      const names = namesIn(inner.state);
      const players = inner.players.map((seat) => state.stables[seat].name);
      const outcome = table.play(inner);
      bouts.push({ mode: inner.mode, names, players, winner: outcome.drawn ? undefined : names[outcome.top[0]] });
      return outcome;
    },
    say(text) {
      const [, title] = /^(.+) title, /.exec(text) ?? [];
      if (game.titles.names.includes(title)) bouts.at(-1).title = title;
      if (text.startsWith('Series')) bouts.at(-1).series = true;
    },
  });
  let outcome: unknown;
  while (outcome === undefined) {
    outcome = game.step(state, ringside);
    if (state.history.length === rounds.length) continue;
    const holders = game.titles.names.map((title, place) => {
      const holder = game.titles.holder(state, place, rounds.length);
      const stable = holder && state.stables[holder.seat].name;
      return [title, holder && (holder.member === undefined ? teamOf(stable) : `${stable}${holder.member}`)];
    });
    rounds.push({
      card: bouts.filter(({ series }) => !series),
      series: bouts.filter(({ series }) => series),
      holders: Object.fromEntries(holders),
    });
    bouts = [];
  }
  return { rounds, outcome, seated: state.stables.map(({ name }) => name) };
}

function auditCard(card, { holders, resting, lastDefended }, stables, seen) {
  const available = (name) => !name.split(' ').includes(resting);
  const defensible = (title) =>
    holders[title] !== undefined &&
    available(holders[title]) &&
    (title !== 'Tag Team' ||
      stables.some((stable) => stable !== stableOf(holders[title]) && available(teamOf(stable))));
  const defended = card.flatMap(({ title }) => title ?? []);
  const fights = Object.fromEntries(stables.map((stable) => [stable, 0]));
  for (const title of defended) fights[stableOf(holders[title])]++;
  const fewest = (among) => Math.min(...among.map((stable) => fights[stable]));

  expect(new Set(defended).size).toBe(defended.length);
  expect(defended.includes('TV')).toBe(defensible('TV'));
  for (const stable of stables) {
    const own = Object.keys(holders).filter(
      (title) => title !== 'TV' && defensible(title) && stableOf(holders[title]) === stable,
    );
    const oldest = Math.min(...own.map((title) => lastDefended[title]));
    expect(own.filter((title) => defended.includes(title)).map((title) => lastDefended[title])).toEqual(
      own.length > 0 ? [oldest] : [],
    );
  }
  for (const [place, { title, mode, names, players }] of card.entries()) {
    expect({ mode, players, available: names.every(available) }).toEqual({
      mode: matchOf(title),
      players: names.map(stableOf),
      available: true,
    });
    expect(new Set(players).size).toBe(mode === 'royale' ? stables.length : 2);
    expect(title !== undefined).toBe(place < defended.length);
    if (title !== undefined) expect(names).toContain(holders[title]);
    if (mode === 'tag') expect(names).toEqual(players.map(teamOf));
    if (mode === 'royale') continue;
    const [home, away] = players;
    const rivals = stables.filter((stable) => stable !== home && (mode !== 'tag' || available(teamOf(stable))));
    if (title === undefined) expect([fights[home] < 2, fights[home]]).toEqual([true, fewest(stables)]);
    expect(fights[away]).toBe(fewest(rivals));
    if (title === undefined) fights[home]++;
    fights[away]++;
  }
  expect(fewest(stables)).toBeGreaterThanOrEqual(2);
  seen.skipped += Object.keys(holders).filter((title) => holders[title] && !defensible(title)).length;
  return Object.values(fights);
}

function auditTitles({ card, series, holders: after }, books, stables, seen) {
  const won = { ...books.holders };
  for (const { title, winner } of card) if (title && winner) won[title] = winner;
  const cage = card.find(({ mode }) => mode === 'cage');
  books.resting = cage?.names.find((name) => name !== cage.winner);

  const titles = Object.keys(after);
  const champions = titles.filter(exclusive).flatMap((title) => after[title] ?? []);
  expect(new Set(champions).size).toBe(champions.length);
  // Whoever ends the card with titles keeps one of them, and only the others are fought for.
  const vacant = titles.filter((title) => won[title] === undefined || won[title] !== after[title]);
  for (const title of titles)
    if (won[title] && exclusive(title))
      expect(titles.some((kept) => exclusive(kept) && won[kept] === won[title] && !vacant.includes(kept))).toBe(true);
  expect(vacant.every(exclusive)).toBe(true);

  const bouts = [...series];
  const taken = titles.filter((title) => exclusive(title) && !vacant.includes(title)).map((title) => after[title]);
  for (const title of vacant) {
    const eligible = (name) => !taken.includes(name) && name !== books.resting;
    const left = new Map(
      stables
        .filter((stable) => range(5).some((member) => eligible(`${stable}${member}`)))
        .map((stable) => [stable, undefined]),
    );
    const deepest = Math.ceil(Math.log2(left.size));
    const wins = {};
    while (left.size > 1) {
      const { mode, names, winner } = bouts.shift();
      expect([mode, names.every(eligible)]).toEqual([matchOf(title), true]);
      for (const name of names)
        expect([left.has(stableOf(name)), left.get(stableOf(name)) ?? name]).toEqual([true, name]);
      for (const name of names) left.set(stableOf(name), name);
      if (winner === undefined) {
        expect(bouts[0].names).toEqual(names);
        seen.refought++;
        continue;
      }
      left.delete(stableOf(names.find((name) => name !== winner)));
      wins[winner] = (wins[winner] ?? 0) + 1;
      expect(wins[winner]).toBeLessThanOrEqual(deepest);
    }
    const [[stable, last] = []] = left;
    expect(after[title] && [stableOf(after[title]), after[title], eligible(after[title])]).toEqual(
      stable && [stable, last ?? after[title], true],
    );
    seen[stable === undefined ? 'waited' : last === undefined ? 'walkover' : 'series']++;
    taken.push(after[title]);
  }
  expect(bouts).toEqual([]);
  books.holders = after;
}

async function audit({ managers, titles, strategy, seed }, seen) {
  const stables = [...'abcdefghijklmnop'].slice(0, managers);
  const roster = rosterOf(stables, titles);
  const ready = await compiled({ mode: 'season', roster, seats: managers, strategies: [strategy], seed });
  const { rounds, outcome, seated } = watch(ready, 0);
  const [{ holders }, ...played] = rounds;
  const countsOf = (held) =>
    seated.map((stable) => Object.values(held).filter((name) => name && stableOf(name) === stable).length);
  expect(Object.keys(holders)).toEqual(titles ?? ORDER.slice(0, managers));
  if (titles === undefined) expect(countsOf(holders)).toEqual(stables.map(() => 1));
  expect(played).toHaveLength(12);

  const books = { holders, resting: undefined, lastDefended: Object.fromEntries(ORDER.map((title) => [title, 0])) };
  for (const [place, round] of played.entries()) {
    const fights = auditCard(round.card, books, stables, seen);
    const royale = round.card.some(({ mode }) => mode === 'royale');
    // With a title each and no royale, a card with no third fight nearly always exists, and redrawing finds it.
    if (titles === undefined && !royale) seen[Math.max(...fights) === 2 ? 'evenCards' : 'unevenCards']++;
    for (const { title } of round.card) if (title) books.lastDefended[title] = place + 1;
    auditTitles(round, books, stables, seen);
  }
  const counts = countsOf(books.holders);
  const top = range(managers).filter((seat) => counts[seat] === Math.max(...counts));
  expect(outcome).toEqual({ top, drawn: top.length > 1 });
}

const nothingSeen = () => ({
  skipped: 0,
  series: 0,
  refought: 0,
  walkover: 0,
  waited: 0,
  evenCards: 0,
  unevenCards: 0,
});
const seeds = fc.nat();
const strategies = fc.constantFrom('uniform', 'random', 'steady');

test('the standard titles, for 2 to 16 managers', async () => {
  const seen = nothingSeen();
  for (let managers = 2; managers <= 16; managers++) {
    const seasons = fc.record({ managers: fc.constant(managers), strategy: strategies, seed: seeds });
    await fc.assert(
      fc.asyncProperty(seasons, (season) => audit(season, seen)),
      { numRuns: 4 },
    );
  }
  await audit({ managers: 9, strategy: 'matchmaker', seed: 1 }, seen);
  for (const event of ['skipped', 'series', 'refought']) expect(seen[event], event).toBeGreaterThan(0);
  expect(seen.unevenCards / seen.evenCards).toBeLessThan(0.01);
});

test('any list of titles, down to stables with nobody left to enter a series', async () => {
  const seen = nothingSeen();
  const seasons = fc
    .record({
      managers: fc.constantFrom(2, 2, 3, 5),
      titles: fc.shuffledSubarray(ORDER, { minLength: 1 }),
      strategy: strategies,
      seed: seeds,
    })
    .filter(({ managers, titles }) => managers > 2 || !titles.includes('Battle Royale'));
  await fc.assert(
    fc.asyncProperty(seasons, (season) => audit(season, seen)),
    { numRuns: 100 },
  );
  for (const event of ['skipped', 'series', 'walkover', 'waited']) expect(seen[event], event).toBeGreaterThan(0);
});
