import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { meanWithRange, percent } from '../../../sim/reports/format.js';
import { button, chart, csvOfChart, expectToFitPhone, figures, targets, textsOf } from '../browser.js';
import { CAMPAIGNS } from '../campaigns.js';
import { AWKWARD_NAMES } from '../served.js';

const largestFirst = (numbers) => numbers.toSorted((a, b) => b - a);

/** The bars of a title's sides: the field, any opponent that ever has it, and then any vacancy. */
function sideBars({ sides, vacant }, canBeVacant = true) {
  const shown = sides.filter(({ against, byRound }) => !against || byRound.some(({ count }) => count > 0));
  const rates = largestFirst(shown.map(({ rate }) => rate)).slice(0, 12);
  return [...rates, ...(canBeVacant && vacant.count > 0 ? [vacant.rate] : [])].map((rate) => percent(rate));
}

export function titleOdds({ space, open, run }) {
  test('a run with no titles is told so, and the forms offer a campaign its own number of games', async () => {
    const page = await open(`/titles?run=${run('untitled').name}`);
    await textsOf(page.locator('.notice')).toEqual([expect.stringContaining('Run untitled has no titles')]);
    const [game] = space.json('games');
    const mode = game.modes.find(({ name }) => name === CAMPAIGNS[0][1]);
    const usual = mode.defaultGames.toLocaleString('en-GB');
    await page.getByRole('link', { name: 'Start a run of one' }).click();
    await page.getByLabel('Mode').selectOption(mode.name);
    await page.getByPlaceholder(`${usual} ${mode.noun[1]}`).waitFor();
    await open(`/rules?game=${game.name}&mode=${mode.name}`);
    expect(await page.getByLabel('Games', { exact: true }).inputValue()).toBe(usual);
  });

  describe.each(CAMPAIGNS)('%s %s', (game, mode) => {
    const name = `${game}-${mode}`;

    test('the figures are those of the command line', async () => {
      const { titles, flags, description } = run(name, game, '--mode', mode);
      const page = await open('/titles');
      const title = titles.titles.at(-1);
      if (titles.titles.length > 1) {
        await button(page, title.name).press('Enter');
        await page.waitForURL((url) => url.searchParams.get('title') === title.name);
      }
      await textsOf(figures(page, 'title-sides')).toEqual(sideBars(title, !description.fixedSeats));
      const [side] = title.sides;
      const rounds = (await csvOfChart(page, 'title-rounds')).filter(({ holder }) => holder === side.entrant);
      expect(rounds.map(({ rate, low, high }) => [+rate, +low, +high])).toEqual(
        side.byRound.map(({ rate, low, high }) => [rate, low, high]),
      );
      const atStake = title.start !== null || title.reigns.survival.some(({ rate }) => rate < 1);
      const reigns = chart(page, 'reigns').locator('.targets [aria-label]');
      expect(await reigns.evaluateAll((dots) => dots.map((dot) => dot.ariaLabel.split(/\n| \(/)[1]))).toEqual(
        (atStake ? title.reigns.survival : []).map(({ rate, low, high }) => percent(rate, high - low < 0.002 ? 2 : 1)),
      );
      const worth = title.start?.worth;
      if (worth) {
        const contrasts = [worth.title.with, worth.title.without, worth.score.with, worth.score.without];
        await textsOf(figures(page, 'head-start')).toEqual(contrasts.map(({ mean }) => percent(mean)));
      }
      const hauls = titles.collectors.builds.map(({ heldAtEnd }) => heldAtEnd).sort((a, b) => b.mean - a.mean);
      await textsOf(figures(page, 'collector-builds')).toEqual(hauls.length > 1 ? hauls.map(meanWithRange) : []);
      const flagged = Object.values<{ games: number; score: number }>(flags).filter(({ games }) => games > 0);
      await textsOf(figures(page, 'flags')).toEqual(flagged.map(({ score }) => percent(score)));
      await expectToFitPhone(page);

      const likeliest = title.sides.reduce((most, each) => (each.rate > most.rate ? each : most));
      if (likeliest.count === 0) return;
      const [found] = await Promise.all([
        page.waitForResponse(/api\/games/),
        targets(page, 'title-sides').first().click(),
      ]);
      const having = `title:${titles.titles.length - 1}:${titles.rounds}=side:${title.sides.indexOf(likeliest)}`;
      expect(new URL(found.url()).searchParams.get('having')).toBe(having);
      expect((await found.json()).games).toHaveLength(Math.min(20, likeliest.count));
    });

    test('Replay opens a game within it, and goes back to where it was', async () => {
      const { lines, innerGames } = space.json('replay', name, '--game', '0');
      const page = await open(`/replay?run=${name}&game=0`);
      await button(page, 'End').click();
      await textsOf(page.locator('.lines a')).toHaveLength(innerGames.length);
      await page.getByRole('link', { name: 'Game 1', exact: true }).click();
      await page.getByRole('heading', { name: /^Game 1 / }).waitFor();
      await button(page, 'End').click();
      await textsOf(page.locator('.lines p')).toEqual(innerGames[1].lines.map(({ text }) => text));
      await page.getByRole('link', { name: /Back to/ }).click();
      await textsOf(page.locator('.lines p')).toEqual(lines.map(({ text }) => text));
    });
  });

  test("a roster's own titles stay text in the exported report, and last through a rules trial", async () => {
    const members = (stable) =>
      [0, 1, 2, 3, 4].map((speed) => ({ name: `${stable}${speed}`, speed, strength: 4 - speed, stamina: 0 }));
    const roster = {
      titles: AWKWARD_NAMES.slice(0, 2).map((name) => ({ name, match: 'singles' })),
      entrants: AWKWARD_NAMES.slice(1).map((name, place) => ({ name, members: members('AB'[place]) })),
    };
    const file = space.write('stables.yaml', JSON.stringify(roster));
    const { titles } = run('own-titles', '--mode', 'season', '--strategy', 'random', '--roster', file);
    space.text('export', '--out', 'season.html');
    const page = await open(pathToFileURL(join(space.folder, 'season.html')));
    await textsOf(page.locator('h1').last()).toEqual([expect.stringContaining(AWKWARD_NAMES[0])]);
    await button(page, '=1+1').click();
    await textsOf(figures(page, 'title-sides')).toEqual(sideBars(titles.titles[1]));
    const holders = await csvOfChart(page, 'title-holders');
    expect(holders.map(({ rate }) => +rate).slice(0, 10)).toEqual(
      largestFirst(titles.titles[1].holders.map(({ rate }) => rate)),
    );
    expect(await page.locator('img, a').count()).toBe(0);

    await open('/rules?run=own-titles&set=season.rounds=3');
    await button(page, 'Run before and after').click();
    await chart(page, 'score-changes').waitFor();
    const after = space.json('report').titles;
    expect([after.rounds, after.titles.map(({ name }) => name)]).toEqual([3, AWKWARD_NAMES.slice(0, 2)]);
  });
}
