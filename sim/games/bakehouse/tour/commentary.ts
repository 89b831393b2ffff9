import type { Outcome } from '../../../api/index.js';
import { capital, count, names } from '../commentary.js';
import type { ShowMode } from '../rules.js';
import type { Show } from '../show-state.js';
import { SKILLS, type Skill } from '../skills.js';
import { aheadBy, type Performer, type Scene, type Tour } from './tour-state.js';

export const FORMAT_NAMES: Readonly<Record<ShowMode, string>> = {
  duel: 'duels',
  trios: 'trios',
  pairs: 'pairs',
  gauntlet: 'gauntlet',
  freeforall: 'free-for-all',
};

const ATTEMPTS: Readonly<Partial<Record<Scene, string>>> = {
  ingredients: 'looks for better ingredients',
  recipe: 'looks for a better recipe',
  decoration: 'practises decoration',
  fans: 'meets the fans',
  socialising: 'socialises',
  kayfabe: 'plays to the cameras',
};

export const showOpens = ({ audiences, audience }: Tour, mode: ShowMode): string =>
  `SHOW ${audiences.length + 1}: ${FORMAT_NAMES[mode]}. The audience starts at ${audience}.`;

export const billing = ({ audiences }: Tour, mode: ShowMode, { teams }: Show): string =>
  `Show ${audiences.length + 1}, ${FORMAT_NAMES[mode]}: ${teams.map(({ name }) => name).join(' v ')}, for points on the tour`;

/** `cast` is as it was before the game. */
export function result({ teams, bakers }: Show, { top, drawn }: Outcome, cast: readonly Performer[]): string {
  const [winners, losers] = [top.map((seat) => teams[seat]), teams.filter(({ seat }) => !top.includes(seat))];
  const verdict = drawn
    ? `A draw between ${names(winners)}${losers.length > 0 ? `, ahead of ${names(losers)}` : ''}.`
    : `${names(winners)} ${winners[0].members.length > 1 ? 'beat' : 'beats'} ${names(losers)}.`;
  const injured = bakers.flatMap(({ name, id, injuries }) => {
    const fresh = injuries.length - cast[id].injuries.length;
    return fresh > 0 ? `${name} (${fresh})` : [];
  });
  return injured.length > 0 ? `${verdict} Injuries: ${injured.join(', ')}.` : verdict;
}

export const showCloses = (audience: number, mood: string, leaders: readonly Performer[]): string =>
  `The audience ends at ${audience} (${mood}). ${names(leaders)} ${leaders.length > 1 ? 'share the lead' : 'leads'}.`;

export function standings({ company }: Tour): string {
  const width = Math.max(...company.map(({ name }) => name.length));
  const row = ({ name, wins, points, bakes }: Performer): string =>
    `${name.padEnd(width)}  ${count(wins.length, 'win').padEnd(6)}  ${(points / bakes).toFixed(1).padStart(6)} points a bake`;
  return [...company]
    .sort((one, other) => aheadBy(other, one))
    .map(row)
    .join('\n');
}

export const growth = ({ name, skills }: Performer, skill: Skill): string =>
  `${name} trains: ${capital(SKILLS[skill])} rises to ${skills[skill]}.`;

export const test = ({ name }: Performer, scene: Scene, check: number, needed: number): string =>
  `${name} ${ATTEMPTS[scene]}: ${check} against ${needed}, a ${check < needed ? 'failure' : 'success'}.`;

export const sparring = ({ name }: Performer, rival: Performer): string => `${name} spars with ${rival.name}.`;

export const therapy = ({ name, skills }: Performer, skill: Skill): string =>
  `${name} has therapy: ${capital(SKILLS[skill])} recovers to ${skills[skill]}.`;

export const merchandising = ({ name }: Performer, sells: boolean): string =>
  `${name} sells merchandise${sells ? '' : ', but the fans have bought enough'}.`;
