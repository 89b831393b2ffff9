import { type Interval, zFor } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { counted, listed, percent } from '../format.js';
import { type Evidence, type Finding, type FindingKind, only } from './evidence.js';

/** Ours. */
export const RARE_SHARE = 0.01;

/** The interval is for `mean`. */
interface RareAction extends Interval {
  readonly action: string;
  /** Whose it is, where the sides are unlike. `null` if they are alike, or if neither chose it. */
  readonly side: 'entrants' | 'against' | null;
  /** Times chosen per side per game. */
  readonly mean: number;
  /** Of all that side's counted choices. */
  readonly share: number;
  /** Whether it is rare beyond noise. */
  readonly significant: boolean;
}

export interface RareActions extends Finding {
  /** From the rarest. */
  readonly actions: readonly RareAction[];
}

export const RARE_ACTIONS: FindingKind<RareActions> = { heading: 'Hardly used actions', find: rareActionsOf };

function rareActionsOf({ tally, field, opponents }: Evidence): RareActions {
  const { seatMeasures, fixedSeats, noun } = tally.plan.description;
  const counts = seatMeasures.filter(({ kind }) => kind === 'action');
  const none = (why: string): RareActions => ({ ...only(why), actions: [] });
  if (counts.length === 0) return none('No choices are counted: this mode has no "actions", which would unlock them.');

  const byWhom = !fixedSeats && opponents.length > 0 ? ' by the field' : '';
  const sides = fixedSeats ? [field, opponents] : [field];
  const z = zFor(1 - 0.05 / counts.length);
  const usage = sides.map((places) => counts.map(({ name }) => tally.seatMoments(name, places)));
  const actions = usage.flatMap((own, side) => {
    const total = sumOf(own.map(({ sum }) => sum));
    return own.flatMap(({ count, sum, squares }, at): RareAction[] => {
      // Where the sides are unlike, an action that only the other chose is not open to this one.
      const elsewhere = sum === 0 && (side > 0 || usage.some((other) => other[at].sum > 0));
      if (elsewhere || sum >= RARE_SHARE * total) return [];
      // Sides in one game are not independent, so together they count once.
      const games = Math.min(count, tally.games);
      const mean = sum / count;
      const half = z * Math.sqrt(Math.max(0, squares / count - mean ** 2) / games);
      // The last term keeps a few sightings, or none, from passing for certainty.
      const [low, high] = [Math.max(0, mean - half), mean + half + z ** 2 / games];
      const whose = fixedSeats && sum > 0 ? (['entrants', 'against'] as const)[side] : null;
      const significant = high * count < RARE_SHARE * total;
      return [{ action: counts[at].label, side: whose, mean, low, high, share: sum / total, significant }];
    });
  });
  if (usage.flat().every(({ sum }) => sum === 0)) return none(`None of the game's actions was ever chosen${byWhom}.`);
  const threshold = `under ${percent(RARE_SHARE, 0)} of a side's counted choices (our threshold)`;
  if (actions.length === 0) return none(`No action makes up ${threshold}.`);

  actions.sort((a, b) => a.share - b.share);
  const never = actions.filter(({ mean }) => mean === 0);
  return {
    sentences: [
      ...(never.length === 0 ? [] : [neverSentence(never, `${byWhom} in ${counted(tally.games, noun)}`)]),
      ...actions.filter(({ mean }) => mean > 0).map((action) => rareSentence(action, noun[0])),
    ],
    note: `Hardly used means ${threshold}. An action may be weak, seldom on offer, or beyond these strategies.`,
    actions,
  };
}

const doubtOf = (actions: readonly RareAction[]): string =>
  actions.every(({ significant }) => significant) ? '' : ', which is too few to be sure';

function neverSentence(never: readonly RareAction[], where: string): string {
  const names = listed(never.map(({ action }) => `"${action}"`));
  return `${names} ${never.length === 1 ? 'was' : 'were'} never chosen${where}${doubtOf(never)}.`;
}

function rareSentence({ action, side, mean, low, high, share, significant }: RareAction, game: string): string {
  const decimals = Math.min(8, Math.max(2, Math.ceil(-Math.log10((high - low) / 2)) + 1));
  const [times, least, most] = [mean, low, high].map((figure) => figure.toFixed(decimals));
  const whose = side === null ? 'choices' : side === 'entrants' ? "the field's choices" : "the opponents' choices";
  const verdict = significant ? 'is hardly used' : 'seems hardly used, though that is within noise';
  return `"${action}" ${verdict}: ${times} times per side per ${game} (${least}–${most}), or ${percent(share, 2)} of ${whose}.`;
}
