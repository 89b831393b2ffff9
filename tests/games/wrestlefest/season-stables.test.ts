import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../sim/base/errors.js';
import { makePlan } from '../../../sim/plan/make-plan.js';
import { workspace } from '../../support/cli.js';
import { simulate } from '../../support/play.js';

const here = workspace();
const wrestler = (name) => `      - { name: ${name}, speed: 2, strength: 1, stamina: 1 }`;
/** Red's wrestlers are on lines 4 to 8, and Blue's on 12 to 16. Titles are on lines 19 and 20. */
const FILE = [
  'entrants:',
  '  - name: Red',
  '    members:',
  ...['Al', 'Bo', 'Cy', 'Di', 'Ed'].map(wrestler),
  '    tagTeam: { name: The Reds, members: [Cy, Ed] }',
  '  - name: Blue',
  '    members:',
  ...['Flo', 'Gus', 'Hal', 'Ivy', 'Jo'].map(wrestler),
  '    tagTeam: [Gus, Jo]',
  'titles:',
  '  - { name: TV, holder: Cy }',
  '  - { name: Tag Team, holder: The Reds }',
].join('\n');

async function refusalOf(text, request = {}, name = 'stables.yaml') {
  const roster = here.write(name, text);
  const error = await makePlan({ mode: 'season', roster, ...request }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message.replace(roster, name);
}

test('a file names its tag teams, titles and holders', async () => {
  const { titles } = await simulate({ mode: 'season', roster: here.write('good.yaml', FILE), games: 20 });
  const starters = titles.titles.map(({ name, holders }) => [
    name,
    holders.find(({ byRound }) => byRound[0].rate === 1).name,
  ]);
  expect(starters).toEqual([
    ['TV', 'Cy'],
    ['Tag Team', 'The Reds'],
  ]);
  expect(titles.titles[1].holders.map(({ name }) => name)).toEqual(['The Reds', 'Gus & Jo']);
});

test.each([
  [`${wrestler('Jo')}\n`, '', '10: a side in season has 5, but this one has 4 members'],
  [['Gus', 'Hal', 'Ivy', 'Jo'].map(wrestler).join('\n'), '', '10: a stable has 5 wrestlers, but Blue has 1'],
  ['name: Hal', 'name: bo', '14: the name "bo" is used twice'],
  ['name: Bo', 'name: Al', '5: the name "Al" is used twice'],
  ['name: Blue', 'name: Red', '10: the name "Red" is used twice'],
  ['name: The Reds', 'name: Al', '9: the name "Al" is used twice'],
  ['name: TV', 'name: Australain', '19: unknown title "Australain"; did you mean "Australian"?'],
  [
    'Tag Team, holder: The Reds',
    'WrestleFest, holder: Cy',
    '20: Cy cannot hold both the TV and the WrestleFest titles',
  ],
  ['Tag Team, holder: The Reds', 'tv', '20: the TV title is listed twice'],
  ['Tag Team, holder: The Reds', 'Battle Royale', '20: the Battle Royale title needs at least 3 managers'],
  ['holder: The Reds', 'holder: Al', '20: "Al" is not a tag team or stable in this field'],
  ['holder: Cy', 'holder: Ivey', '19: "Ivey" is not a wrestler in this field; did you mean "Ivy"?'],
  ['holder: Cy', 'holdr: Cy', '19: unknown key "holdr"; did you mean "holder"?'],
  ['holder: Cy', 'match: cage', "19: the TV title's match can only be singles"],
  ['[Gus, Jo]', '[Gus, Al]', '17: "Al" is not in this stable'],
  ['[Gus, Jo]', '[Gus, Gus]', '17: tagTeam names Gus twice'],
  ['[Gus, Jo]', '[Gus]', "17: tagTeam must name two of the stable's wrestlers"],
  ['tagTeam: [', 'tagteem: [', '17: unknown key "tagteem"; did you mean "tagTeam"?'],
  ['titles:', 'title:', '18: unknown key "title"; did you mean "titles"?'],
])('%s changed to %s is refused with its line', async (from, to, message) => {
  expect(await refusalOf(FILE.replace(from, to))).toContain(`stables.yaml:${message}`);
});

test('a file that only names example stables keeps its own titles, tag teams and blame', async () => {
  const roster = here.write(
    'named.yaml',
    'titles: [TV]\nentrants: [Gary, { name: Greg, tagTeam: [Famine, War Master] }]',
  );
  const { description, entrants } = await makePlan({ mode: 'season', roster });
  expect(description.titles.names).toEqual(['TV']);
  expect(entrants.map(({ team }) => team.name)).toEqual(['The Berserkers', 'Famine & War Master']);
  expect(await refusalOf('- Gary\n- Gary')).toBe('stables.yaml:2: the name "Gary" is used twice');
});

test('a named holder has to be in every season, once', async () => {
  expect(await refusalOf(FILE, { entrants: ['Gary'], seats: 2 })).toContain(
    'stables.yaml:19: a named holder has to be in every season',
  );
  expect(await refusalOf(FILE, { strategies: ['steady', 'flyer'] })).toContain(
    'stables.yaml:19: Cy is in the field 2 times',
  );
});

test("other modes refuse a season's keys", async () => {
  expect(await refusalOf(FILE, { mode: 'tag' })).toContain('stables.yaml:18: unknown key "titles"');
  expect(await refusalOf(FILE.split('titles:')[0], { mode: 'tag' })).toContain('stables.yaml:9: unknown key "tagTeam"');
});

describe('CSV', () => {
  const rows = ['Red', 'Blue'].flatMap((team) => [1, 2, 3, 4, 5].map((place) => `${team},${team}${place},2,1,1,`));
  const csv = ['team,name,speed,strength,stamina,tagTeam', ...rows].join('\n').replace('Red2,2,1,1,', '$&Red2 + Red5');

  test('names a tag team on any row of its stable; the default is the first two', async () => {
    const { entrants } = await makePlan({ mode: 'season', roster: here.write('good.csv', csv) });
    expect(entrants.map(({ team }) => team.members)).toEqual([
      [1, 4],
      [0, 1],
    ]);
  });

  test('is refused with its line', async () => {
    expect(await refusalOf(csv.replace('+ Red5', '+ Red9'), {}, 'a.csv')).toContain(
      'a.csv:3: "Red9" is not in this stable',
    );
    expect(await refusalOf(csv.replace('Blue4', 'Red1'), {}, 'a.csv')).toContain(
      'a.csv:10: the name "Red1" is used twice',
    );
    expect(await refusalOf(csv.replace('Red3,2,1,1,', '$&Red1 + Red3'), {}, 'a.csv')).toContain(
      'a.csv:4: this stable already has the tagTeam',
    );
  });
});

test("the example stables are the default field, with the author's stats where he gave them", async () => {
  const [season, bouts] = await Promise.all([makePlan({ mode: 'season' }), makePlan({ roster: 'builtin' })]);
  expect(season.games).toBe(10_000);
  expect(season.entrants.map(({ team }) => team.name)).toEqual([
    'The Berserkers',
    'The PsiGuys',
    'Apocalypse',
    'The Spiders',
  ]);
  expect(season.entrants.flatMap(({ members }) => members)).toEqual(
    expect.arrayContaining(bouts.entrants.flatMap(({ members }) => members)),
  );
});

test("the manual's stables file can be played", async () => {
  const manual = readFileSync(new URL('../../../docs/wrestlefest-season.md', import.meta.url), 'utf8');
  const roster = here.write('manual.yaml', /```yaml\n(.*?)```/s.exec(manual)[1]);
  expect((await makePlan({ mode: 'season', roster })).description.titles.names).toContain('Hardcore');
});
