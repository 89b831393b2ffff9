// All that is guessed from a plan. A label is its only record of what a side was called, and the runs of release 0.1.0
// keep no request. Where there is a `KeptRequest`, use that: a name such as `Agent #7` misleads these guesses.
import type { Entrant, Plan, PlayRequest } from './plan.js';

type Labelled = Pick<Entrant, 'label' | 'strategy'>;

/** A label is a name or a build, then the strategy if the field has several, then a number if it repeats. */
export function labelParts({ label, strategy }: Labelled): { readonly unnumbered: string; readonly name: string } {
  const unnumbered = label.replace(/ #\d+$/, '');
  return { unnumbered, name: unnumbered.replace(` (${strategy})`, '') };
}

/** What an entrant seems to have been called. A bare build has no name. */
export function baseName(entrant: Entrant): string | undefined {
  const { name } = labelParts(entrant);
  return name === entrant.build || name === entrant.strategy ? undefined : name;
}

/** The flags that may have given a plan's field without naming anyone, the fewest first. */
export function likelyFields({ entrants }: Plan): PlayRequest[] {
  const strategies = entrants.flatMap(({ against, strategy }) => (against ? [] : strategy));
  return [{}, { strategies: [...new Set(strategies)] }];
}
