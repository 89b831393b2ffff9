import { STAGES } from './rules.js';
import { type Baker, type Fight, NOBODY, type Show, type Team } from './show-state.js';
import { SKILLS, type Skill } from './skills.js';

const FLOURISHES = { plain: '', signature: ' (a signature move)', trick: ' (a dirty trick)' } as const;

export const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);
const signed = (number: number): string => (number < 0 ? `${number}` : `+${number}`);
export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
export const names = (all: readonly { name: string }[]): string => all.map(({ name }) => name).join(', ');
const checkOf = ({ skill, check, flourish }: Baker): string =>
  `${capital(SKILLS[skill])} ${check}${FLOURISHES[flourish]}`;

export function picks({ stage, round, cast, bakers }: Show): string {
  const plans = cast
    .filter(({ target }) => target !== NOBODY)
    .map(
      ({ name, seat, target }) =>
        `${name} ${bakers[target].seat === seat ? 'goes to revive' : 'attacks'} ${bakers[target].name}`,
    );
  return `${STAGES[stage].toUpperCase()}, round ${round + 1}.${plans.length > 0 ? ` ${plans.join('; ')}.` : ''}`;
}

/** No points means that the bake failed. */
export function bake(baker: Baker, complexity: number, opposition: number, points: number | undefined): string {
  const against = complexity > 0 ? ` against ${opposition}` : '';
  const result = points === undefined ? 'a failure' : count(points, 'point');
  return `${baker.name} bakes at complexity ${complexity}: ${checkOf(baker)}${against}, ${result}.`;
}

export function ruin(explodes: boolean, points: number): string {
  return `${explodes ? 'It explodes' : 'The mix is thrown away'}${points > 0 ? `, and ${count(points, 'point')} with it` : ''}.`;
}

export function drama(show: Show, baker: Baker, margin: number, points: number, excites: boolean): string {
  const audience = excites ? ` The audience is at ${show.audience}.` : '';
  return `Drama for ${baker.name}: a margin of ${margin}, ${signed(points)} to ${STAGES[show.stage]}.${audience}`;
}

export const fightStarts = ({ fighters, holder }: Fight): string =>
  `A fight: ${names(fighters)}. ${holder.name} has the initiative.`;

export const sparred = ({ name }: Baker, rival: Baker, bonus: number): string =>
  `${name} has sparred with ${rival.name}, and adds ${bonus}.`;

export function exchange({ fighters, sides: teams, holder, aim }: Fight, winner: Baker | undefined): string {
  const sides = teams.map(({ seat }) => fighters.filter((baker) => baker.seat === seat));
  const checks = sides.map((side) => side.map((baker) => `${baker.name}'s ${checkOf(baker)}`).join(' + '));
  const tricks = sides.filter((side) => side.some(({ flourish }) => flourish === 'trick'));
  const result = winner === undefined ? 'A tie.' : `${winner.name} wins.`;
  return `${holder.name} goes for ${aim}: ${checks.join(' v ')}. ${tricks.length > 1 ? 'The tricks cancel. ' : ''}${result}`;
}

export const damage = ({ name, hp }: Baker, blow: number): string => `${name} takes ${blow} damage, and has ${hp} HP.`;

export const injury = ({ name, skills }: Baker, skill: Skill): string =>
  `${name} is injured: ${capital(SKILLS[skill])} falls to ${skills[skill]}.`;

export const staminaCheck = ({ name, conscious }: Baker, check: number, blow: number): string =>
  `${name} ${conscious ? 'stays conscious' : 'is knocked out'} (Stamina ${check} against ${blow}).`;

export const rattled = ({ name }: Baker): string => `${name} has no signature move for the rest of this fight.`;

export const carriesOn = ({ name }: Baker): string => `${name} has seen off the attack, and carries on.`;

export const revival = ({ name }: Baker, mate: Baker): string => `${name} revives ${mate.name}, who has ${mate.hp} HP.`;

export const waking = ({ name, hp }: Baker): string => `${name} comes round with ${hp} HP.`;

export function marks({ name, interruptions, exchangesWon }: Team, eyes: number, killer: number): string {
  const record = `${count(interruptions, 'round')} interrupted, ${count(exchangesWon, 'exchange')} won`;
  return `${name}: ${eyes} from The Eyes and ${killer} from Killer make ${eyes + killer} (${record}).`;
}

export const lastStanding = (teams: readonly Team[]): string => `Last standing: ${names(teams)}.`;

export function challenge({ name, bakes, members: [{ hp, bp }] }: Team, challenger: Team): string {
  return `${name} ${bakes === 0 ? 'is drawn first' : `stays on with ${hp} HP and ${bp} BP`}, and meets ${challenger.name}.`;
}
