import { JUDGES_OF_STAGE } from '../../sim/games/bakehouse/judging.js';
import { NOBODY } from '../../sim/games/bakehouse/show-state.js';
import type { SmallSet } from '../../sim/games/bakehouse/small-sets.js';
import type { Appraisal, Person, View } from './appraisal.js';
import { dramaValue } from './fighter.js';

/** The chance that a team-mate who wakes with next to no HP is knocked straight out again. */
const RELAPSE = 0.75;
/** A safe lead, in usual bakes: so much for this round, and so much more for each that is left. */
const SAFE_NOW = 0.7;
const SAFE_LATER = 0.07;

/**
 * Whom he should attack or revive this round, or `NOBODY` to bake. Picks are hidden even from team-mates, so he works
 * out what those before him will have picked, and leaves their targets to them.
 */
export function planRound(worth: Appraisal, show: View, baker: Person): number {
  const { members } = show.teams[baker.seat];
  let taken: SmallSet = 0;
  for (let position = 0; position < baker.position; position++) {
    const target = members[position].conscious ? bestTarget(worth, show, members[position], taken) : NOBODY;
    if (target !== NOBODY) taken |= 1 << target;
  }
  return bestTarget(worth, show, baker, taken);
}

/** With a lead that baking is unlikely to lose, a fight adds nothing: he can always start one if the gap closes. */
function isSafe(worth: Appraisal, show: View, seat: number): boolean {
  const rounds =
    (JUDGES_OF_STAGE[show.stage] * SAFE_NOW + worth.roundsLeft(show) * SAFE_LATER) * show.teams[seat].members.length;
  return worth.lead(show, seat) > rounds * worth.usualBake;
}

function bestTarget(worth: Appraisal, show: View, baker: Person, taken: SmallSet): number {
  const { cast } = show;
  let best = NOBODY;
  let most = 0;
  for (let place = 0; place < cast.length; place++) {
    const other = cast[place];
    const open = other.seat === baker.seat ? !other.conscious && baker.bp >= worth.rules.reviveCost : other.conscious;
    const value = open && !(taken & (1 << other.id)) ? targetValue(worth, show, baker, other) : 0;
    if (value > most) {
      best = other.id;
      most = value;
    }
  }
  return best !== NOBODY && most > worth.nextBake(show, baker).mean * JUDGES_OF_STAGE[show.stage] ? best : NOBODY;
}

export function targetValue(worth: Appraisal, show: View, baker: Person, other: Person): number {
  return other.seat === baker.seat ? revivalValue(worth, show, other) : attackValue(worth, show, baker, other);
}

/** The round that it may cost the foe, and what the exchanges should bring, less his own interruption. */
function attackValue(worth: Appraisal, show: View, baker: Person, foe: Person): number {
  const { winnerBakes, exchangesPerRound } = worth.rules;
  const odds = worth.odds.ofExchange(worth.might(show, baker, true) - worth.might(show, foe, true));
  const stopped = winnerBakes ? 1 - odds.repelled : 1;
  // Likelier than not to lose his own round and leave the foe his: worse than any bake, and quickly seen.
  if (stopped < 0.5) return stopped - 1;
  // A foe who came for him last round will probably come again, and then a baker who wins keeps his round.
  if ((winnerBakes && foe.target === baker.id) || isSafe(worth, show, baker.seat)) return 0;
  const foesRound = worth.nextBake(show, foe).mean * JUDGES_OF_STAGE[show.stage] + worth.interruption;
  const harm = harmThatCounts(worth, show, baker, foe, stopped * foesRound);
  const damage = odds.win > odds.lose ? worth.damageWorth(show, foe, odds.dealt - odds.taken) : odds.dealt - odds.taken;
  const fighting = (exchangesPerRound * Math.max(damage, dramaValue(show, odds))) / (show.onStage.length - 1);
  return harm + fighting - worth.interruption;
}

/** With several rivals, harm counts in full only while the foe's side stays the one to beat. */
function harmThatCounts(worth: Appraisal, show: View, baker: Person, foe: Person, harm: number): number {
  if (show.onStage.length === 2) return harm;
  const third = worth.leadingRival(show, baker.seat, foe.seat);
  if (third === NOBODY) return harm;
  const inFull = Math.max(0, Math.min(harm, worth.standing(show, foe.seat) - worth.standing(show, third)));
  return inFull + (harm - inFull) / (show.onStage.length - 1);
}

/** The rounds that the mate would sleep through, and the knock-out that a few HP may spare him. */
function revivalValue(worth: Appraisal, show: View, mate: Person): number {
  const left = worth.roundsLeft(show);
  const asleep = Math.min(left, mate.fellAt + worth.rules.wakeAfterRounds - show.rounds);
  const round = worth.usualBake * JUDGES_OF_STAGE[show.stage] + worth.interruption;
  return worth.interruption + (asleep + (left > asleep + 1 ? RELAPSE : 0)) * round;
}
