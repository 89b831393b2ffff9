import { type Dice, type Holder, type Seat, shuffle } from '../../../api/index.js';
import { isResting, NO_TITLE, type Season } from './state.js';

export const NONE = -1;

/** The place of the lowest value among the eligible, with ties drawn at random; `NONE` if nobody is eligible. */
export function drawLowest(dice: Dice, values: readonly number[], eligible: (place: number) => boolean): number {
  const tied: number[] = [];
  let count = 0;
  for (let place = 0; place < values.length; place++) {
    if (!eligible(place) || (count > 0 && values[place] > values[tied[0]])) continue;
    if (count > 0 && values[place] < values[tied[0]]) count = 0;
    tied[count++] = place;
  }
  return count === 0 ? NONE : tied[count === 1 ? 0 : dice.roll(count) - 1];
}

const FIGHTS_A_ROUND = 2;
const REDRAWS = 20;

/** Which managers meet. In a title bout `home` defends; a royale, which is open to all, has no `away`. */
export interface Booking {
  readonly title: number;
  readonly home: Seat;
  readonly away: Seat;
}

/** A round's bouts, in the order that they are fought. */
export function bookRound(season: Season, dice: Dice): Booking[] {
  const defences = requiredDefences(season, dice);
  const shortest = shortestCard(season, defences);
  let card = drawCard(season, dice, defences);
  for (let redraws = 0; redraws < REDRAWS && card.length > shortest; redraws++) {
    const other = drawCard(season, dice, defences);
    if (other.length < card.length) card = other;
  }
  return card;
}

/** The TV title, and each manager's longest-undefended other title, of those that can be defended. */
function requiredDefences(season: Season, dice: Dice): number[] {
  const { titles, holders, stables, lastDefended } = season;
  const defences: number[] = [];
  for (let title = 0; title < titles.length; title++) {
    if (titles[title].everyRound && canBeDefended(season, title)) defences.push(title);
  }
  for (let seat = 0; seat < stables.length; seat++) {
    const due = drawLowest(
      dice,
      lastDefended,
      (title) => holders[title]?.seat === seat && !titles[title].everyRound && canBeDefended(season, title),
    );
    if (due !== NONE) defences.push(due);
  }
  return defences;
}

function canBeDefended(season: Season, title: number): boolean {
  const holder = season.holders[title];
  if (holder === undefined || isResting(season, holder.seat, holder.member)) return false;
  for (let seat = 0; seat < season.stables.length; seat++) if (canChallenge(season, title, seat)) return true;
  return false;
}

/** Only one wrestler rests at a time, so a stable can lack a challenger only for the Tag Team title. */
function canChallenge(season: Season, title: number, seat: Seat): boolean {
  if (season.holders[title]?.seat === seat) return false;
  return season.titles[title].match !== 'tag' || !isResting(season, seat, undefined);
}

/**
 * A card of this length gives nobody a third fight, unless every card does, as when a royale uses up an odd one.
 * Either way, drawing again could not shorten it.
 */
function shortestCard({ stables, titles }: Season, defences: readonly number[]): number {
  const royale = defences.some((title) => titles[title].match === 'royale');
  return Math.max(defences.length, Math.ceil((FIGHTS_A_ROUND * stables.length + (royale ? 1 : 0)) / 2));
}

function drawCard(season: Season, dice: Dice, defences: number[]): Booking[] {
  const fights = season.stables.map(() => 0);
  const defenderOf = (title: number): Seat => (season.holders[title] as Holder).seat;
  for (const title of defences) fights[defenderOf(title)]++;

  const card: Booking[] = [];
  for (const title of shuffle(dice, defences)) {
    const royale = season.titles[title].match === 'royale';
    const away = royale ? NONE : drawLowest(dice, fights, (seat) => canChallenge(season, title, seat));
    if (!royale) fights[away]++;
    card.push({ title, home: defenderOf(title), away });
  }
  for (;;) {
    const home = drawLowest(dice, fights, (seat) => fights[seat] < FIGHTS_A_ROUND);
    if (home === NONE) return card;
    const away = drawLowest(dice, fights, (seat) => seat !== home);
    fights[home]++;
    fights[away]++;
    card.push({ title: NO_TITLE, home, away });
  }
}
