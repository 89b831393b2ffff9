import type { Frozen, Outcome, Seat } from '../../api/contract.js';
import * as tell from './commentary.js';
import type { Rulebook } from './rulebook.js';
import { type Kitchen, NOBODY, type Team } from './show-state.js';
import { listOf } from './small-sets.js';

/** How many judges count each stage's points. */
export const JUDGES_OF_STAGE = [2, 1, 1] as const;

/** What both judges give for the mixing and the interruptions. */
function commonMarks(rules: Rulebook, team: Frozen<Team>): number {
  return rules.judgeStart + team.stagePoints[0] - rules.interruption * team.interruptions;
}

const theEyes = (rules: Rulebook, team: Frozen<Team>): number => commonMarks(rules, team) + team.stagePoints[1];
const killer = (rules: Rulebook, team: Frozen<Team>): number => commonMarks(rules, team) + team.stagePoints[2];

/** The sum of the judges' marks for the bake under way, as it stands. */
export function pointsOf(rules: Rulebook, team: Frozen<Team>): number {
  return 2 * commonMarks(rules, team) + team.stagePoints[1] + team.stagePoints[2];
}

/** The side with the fewest points as it stands, or `NOBODY` if several have. */
export function lastOnPoints(rules: Rulebook, teams: readonly Team[]): Seat {
  let fewest = Infinity;
  let last = NOBODY;
  for (let place = 0; place < teams.length; place++) {
    const points = pointsOf(rules, teams[place]);
    if (points <= fewest) last = points === fewest ? NOBODY : teams[place].seat;
    fewest = Math.min(fewest, points);
  }
  return teams.length > 1 ? last : NOBODY;
}

export function giveMarks(rules: Rulebook, table: Kitchen, team: Team): void {
  team.bakes++;
  team.eyes += theEyes(rules, team);
  team.killer += killer(rules, team);
  table.say?.(tell.marks(team, theEyes(rules, team), killer(rules, team)));
}

export function verdict(rules: Rulebook, contenders: readonly Team[]): Outcome {
  let best = contenders[0];
  let top = 1 << best.seat;
  for (let place = 1; place < contenders.length; place++) {
    const team = contenders[place];
    let lead = pointsOf(rules, team) - pointsOf(rules, best);
    if (lead === 0 && rules.exchangesBreakTies) lead = team.exchangesWon - best.exchangesWon;
    if (lead < 0) continue;
    top = (lead === 0 ? top : 0) | (1 << team.seat);
    best = team;
  }
  return { top: listOf(top), drawn: listOf(top).length > 1 };
}
