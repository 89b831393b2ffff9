import type { GameEntry, ModeEntry, RoleEntry } from '../../analysis/catalogue.js';
import { counted, listed } from '../../analysis/format.js';
import { describeCount } from '../../plan/casting.js';
import { bold, dim, lines, paragraphs, section, table } from './style.js';

export function printGames(games: readonly GameEntry[]): string {
  return games.map(printGame).join('\n\n\n');
}

function printGame({ name, title, description, credit, caveat, variants, modes, absent }: GameEntry): string {
  const modeRows = modes.map((mode, place) => [
    mode.name + (place === 0 ? '*' : ''),
    sidesOf(mode),
    aboutMode(mode, modes[0]),
  ]);
  return paragraphs(
    lines(`${bold(name)}: ${title}. ${description}`, credit && dim(`After ${credit}.`), caveat && dim(caveat)),
    section('Modes (* is the default)', table('lll', undefined, modeRows)),
    ...byMode(modes, 'Builds', builds),
    ...byMode(modes, 'Roster', roster),
    ...byMode(modes, 'Strategies', strategies),
    ...byMode(modes, 'Opponents', ({ opponents }) => (opponents ? roster(opponents) : '')),
    ...byMode(modes, "Opponents' strategies", ({ opponents }) => (opponents ? strategies(opponents) : '')),
    section('Variants, for --rules', variants.join(', ')),
    section('Parts that it could add, and what each unlocks', table('ll', undefined, Object.entries(absent))),
  );
}

function aboutMode({ description, caveat, defaultGames, noun }: ModeEntry, usual: ModeEntry): string {
  const games = `A run is ${counted(defaultGames, noun)} unless --games says otherwise.`;
  return lines(description, defaultGames === usual.defaultGames ? undefined : dim(games), caveat && dim(caveat));
}

function sidesOf({ seats, teamSize }: ModeEntry): string {
  return `${describeCount(seats)} ${seats.max === 1 ? 'side' : 'sides'}${teamSize.max > 1 ? ` of ${describeCount(teamSize)}` : ''}`;
}

/** One section for each different text, naming the modes only if they differ. */
function byMode(
  modes: readonly ModeEntry[],
  heading: string,
  textOf: (mode: ModeEntry) => string,
): (string | undefined)[] {
  const texts = [...new Set(modes.map(textOf))];
  return texts.map((text) => {
    const names = modes.filter((mode) => textOf(mode) === text).map(({ name }) => name);
    return section(texts.length === 1 ? heading : `${heading} in ${listed(names)}`, text);
  });
}

function builds({ stats, budget, traits }: RoleEntry): string {
  const total = budget ? `, adding up to ${budget.spendAll ? '' : 'at most '}${budget.points}` : '';
  const ranges = stats.map(({ key, min, max }) => `${key} ${min}–${max}`).join(', ');
  return lines(ranges + total, ...traits.map(({ key, values }) => `${key}: ${values.join(', ')}`));
}

function roster(role: RoleEntry): string {
  return table(
    'll',
    undefined,
    role.roster.map(({ name, build }) => [name, build.replaceAll(' + ', '\n')]),
  );
}

function strategies(role: RoleEntry): string {
  return table(
    'll',
    undefined,
    role.strategies.map(({ name, description }) => [name + (name === role.defaultStrategy ? '*' : ''), description]),
  );
}
