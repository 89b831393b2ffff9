// The judges' marks and their verdict, and the measures of a show.
import type { Frozen, Measures, Outcome, Seat, SeatMeasures, SeatSeries } from '../../api/index.js';
import * as tell from './commentary.js';
import { type Rulebook, type Rules, STAGES } from './rules.js';
import { type Kitchen, NOBODY, type Show, type Team } from './show-state.js';
import { listOf } from './skills.js';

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

const MOODS = ['riot', 'leaving', 'restless', 'flat', 'content', 'happy', 'bonus'] as const;

/** Wide enough for the default rules in any mode. A column widens if other rules need more. */
export const SIGNED = { min: -30_000, max: 30_000 };
export const COUNT = { min: 0, max: 255 };

export function moodOf({ audienceBands: bands }: Rules, audience: number): (typeof MOODS)[number] {
  if (audience < bands.riotBelow) return 'riot';
  if (audience < bands.leavingBelow) return 'leaving';
  if (audience < bands.restlessBelow) return 'restless';
  if (audience > bands.bonusAbove) return 'bonus';
  if (audience > bands.happyAbove) return 'happy';
  return audience >= bands.contentFrom ? 'content' : 'flat';
}

function injuries({ bakers }: Frozen<Show>): number {
  let count = 0;
  for (let id = 0; id < bakers.length; id++) count += bakers[id].injuries.length;
  return count;
}

export function showMeasures(rules: Rules): Measures<Show> {
  return {
    mood: { label: "Audience's mood", categories: MOODS, of: (show) => moodOf(rules, show.audience) },
    audience: { label: 'Audience', ...SIGNED, of: (show) => show.audience },
    rounds: { label: 'Rounds', ...COUNT, of: (show) => show.rounds },
    exchanges: { label: 'Exchanges', ...COUNT, of: (show) => show.exchanges },
    knockOuts: { label: 'Knock-outs', ...COUNT, of: (show) => show.knockOuts },
    injuries: { label: 'Injuries', ...COUNT, of: injuries },
  };
}

export const SIDE_MEASURES: SeatMeasures<Show> = {
  points: { label: "Judges' points", ...SIGNED, of: ({ teams }, seat) => teams[seat].eyes + teams[seat].killer },
  eyes: { label: 'Points from The Eyes', ...SIGNED, of: ({ teams }, seat) => teams[seat].eyes },
  killer: { label: 'Points from Killer', ...SIGNED, of: ({ teams }, seat) => teams[seat].killer },
};

export const GAUNTLET_SIDE_MEASURES: SeatMeasures<Show> = {
  ...SIDE_MEASURES,
  bakes: { label: 'Bakes', ...COUNT, of: ({ teams }, seat) => teams[seat].bakes },
};

/** What the judges would give if the bake ended now. In a free-for-all, one who is knocked out is out of the running. */
export function pointsInBake(rules: Rulebook, eliminates: boolean): SeatSeries<Show> {
  return {
    label: "Judges' points",
    standing: 'highest',
    of: ({ teams }, seat) =>
      eliminates && !teams[seat].members[0].conscious ? undefined : pointsOf(rules, teams[seat]),
  };
}

/** Over all of a side's bakes in a gauntlet. They do not say who is ahead, as only the last bake decides it. */
export function pointsInAll(rules: Rulebook): SeatSeries<Show> {
  return {
    label: "Judges' points",
    of({ teams, onStage, stage }, seat) {
      const team = teams[seat];
      const isBaking = stage < STAGES.length && onStage.includes(team);
      return team.eyes + team.killer + (isBaking ? pointsOf(rules, team) : 0);
    },
  };
}
