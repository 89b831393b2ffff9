// What a show's options are called: by the kind of skill or target, and never by who it is.
import type { Asked, Frozen, Seat } from '../../api/index.js';
import { capital } from './commentary.js';
import { pointsOf } from './judging.js';
import type { Rulebook } from './rules.js';
import type { Action, Baker, Fight, Show } from './show-state.js';
import { SKILLS, type Skill } from './skills.js';

export const skillName = (skill: Skill): string => capital(SKILLS[skill]);

export function showOptionName(rules: Rulebook, option: Action, { state: show, seat }: Asked<Show>): string {
  if (typeof option === 'string') return option;
  switch (show.asking) {
    case 'target':
      return targetName(rules, show, seat, show.bakers[option]);
    case 'bakingSkill':
      return `bake with ${skillName(option)}`;
    case 'fightingSkill':
      return `fight with ${skillName(option)}`;
    case 'victim':
      return victimName(show.fight as Frozen<Fight>, show.bakers[option]);
    case 'injury':
      return `injure ${skillName(option)}`;
    default:
      return `complexity ${option}`;
  }
}

/** Rivals are told apart by their sides' points or, where there is one other side, by how well they fight. */
function targetName(
  rules: Rulebook,
  { cast, teams, onStage }: Frozen<Show>,
  seat: Seat,
  target: Frozen<Baker>,
): string {
  if (target.seat === seat) return 'revive a team-mate';
  const rivals = cast.filter((baker) => baker.conscious && baker.seat !== seat);
  if (onStage.length === 2)
    return rivals.some(({ topMight }) => topMight < target.topMight) ? 'attack a stronger rival' : 'attack the weakest';
  const points = pointsOf(rules, teams[target.seat]);
  return rivals.some((rival) => pointsOf(rules, teams[rival.seat]) > points)
    ? 'attack a trailing rival'
    : 'attack the leader';
}

function victimName({ fighters }: Frozen<Fight>, victim: Frozen<Baker>): string {
  const isFitter = fighters.some(({ seat, hp }) => seat === victim.seat && hp < victim.hp);
  return isFitter ? 'hit a fitter loser' : 'hit the most hurt';
}
