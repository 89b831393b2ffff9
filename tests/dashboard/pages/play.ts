import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, expectToFitPhone, textsOf } from '../browser.js';

export function play({ space, open, run }) {
  test('from a replay to its seat, through moves, Back, a reload and a take-back, to the outcome', async () => {
    run('by-hand', 'slaughterbowl', '--set', 'roundsPerHalf=1', '--entrant', 'Last Three', '--against', 'village');
    const { lines, seats } = space.json('replay', 'by-hand', '--game', '#7');
    const page = await open('/replay?run=by-hand&game=#7');
    await page.getByRole('heading', { name: 'Game Day 7' }).waitFor();
    expect(await page.locator('.lines kbd, select[aria-label=Entrant], select[aria-label=Opponent]').count()).toBe(0);
    await button(page, 'Next').click();
    await textsOf(page.locator('.piece:not(.empty)')).toEqual(
      lines[1].dice.map((face) => expect.stringContaining(`${face}`)),
    );
    await page.getByRole('link', { name: 'Play this seat' }).last().click();

    await page.getByLabel('Hints from').selectOption('schemer');
    const [hinted, own] = [page.locator('.playing[aria-busy=false] .options .hinted'), page.locator('.lines .own')];
    await hinted.click();
    await textsOf(own).toHaveLength(1);
    const story = await page.locator('.lines p').allTextContents();
    await button(page, 'Take back').click();
    await textsOf(own).toHaveLength(0);
    await page.goBack();
    await page.reload();
    await textsOf(page.locator('.lines p')).toEqual(story);
    for (let made = 1; (await page.locator('.outcome').count()) === 0; ) {
      await hinted.click();
      await textsOf(own).toHaveLength(++made);
    }
    await textsOf(page.locator('.lines li:not(.own) p')).toEqual(lines.map(({ text }) => text));
    const ending = { win: 'You win', draw: 'You draw', loss: 'You lose' }[seats[1].result];
    await textsOf(page.locator('.outcome')).toEqual([expect.stringContaining(ending)]);
    await expectToFitPhone(page);
  });

  test('a learned opponent is trained once, for runs too, and no address can name a file', async () => {
    const field = [
      '--mode',
      'cage',
      '--set',
      'cage.hits=3',
      '--entrant',
      'Spd4 Str0 Sta0',
      '--entrant',
      'Spd0 Str4 Sta0',
    ];
    run('to-learn', ...field);
    const page = await open('/play?run=to-learn&plays=random&plays=learned:0.001', { refusals: true });
    await button(page, 'Train it').click();
    await page.locator('.options').waitFor();
    const cached = () => readdirSync(join(space.runs, 'learned-cache'));
    const before = cached();
    run('learned-too', ...field, '--strategy', 'learned:0.001');
    expect(cached()).toEqual(before);

    for (const more of ['plays=random&plays=./mine.ts', 'hint=mcts:with=/etc/passwd', 'hint=net.json', 'path=x']) {
      const answer = await page.request.get(new URL(`/api/position?run=to-learn&${more}`, page.url()).href);
      expect([answer.status(), (await answer.json()).error]).toEqual([
        400,
        expect.stringMatching(/unknown|Unrecognized/),
      ]);
    }
  });
}
