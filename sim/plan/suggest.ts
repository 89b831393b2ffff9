import { distance } from 'fastest-levenshtein';

const MOST_LISTED = 12;
const MOST_QUOTED = 300;

/** A user's text, cut to a length that a message can hold. */
export function shortened(text: string): string {
  return text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
}

/** The valid spelling closest to `given`, if one is close enough to be what was meant. */
export function nearest(given: string, valid: readonly string[]): string | undefined {
  const gap = (candidate: string): number => distance(shortened(given).toLowerCase(), candidate.toLowerCase());
  const [best] = valid.toSorted((a, b) => gap(a) - gap(b));
  if (best !== undefined && gap(best) <= Math.max(2, best.length / 3)) return best;
  return given.length < 3 ? undefined : valid.find((each) => each.toLowerCase().startsWith(given.toLowerCase()));
}

/** One line for a word that is not among the valid ones: `unknown mode "tagg"; did you mean "tag"?` */
export function unknown(kind: string, given: string, valid: readonly string[]): string {
  return `unknown ${kind} ${JSON.stringify(shortened(given))}${advice(given, valid)}`;
}

export function advice(given: string, valid: readonly string[]): string {
  const guess = nearest(given, valid);
  if (guess !== undefined) return `; did you mean "${guess}"?`;
  if (valid.length === 0) return '';
  return `; choose from ${valid.slice(0, MOST_LISTED).join(', ')}${valid.length > MOST_LISTED ? ', …' : ''}`;
}
