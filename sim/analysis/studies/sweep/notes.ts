import { counted, listed } from '../../format.js';
import { type Curve, settingsText } from './curves.js';
import type { Sweep } from './sweep.js';

const MOST_OPPONENTS_NAMED = 4;

/** What a reader must know to read a curve, a sentence each. */
export function notesOn(
  { axes, against, cells, skipped }: Sweep,
  curve: Curve,
  noun: readonly [string, string],
): string[] {
  const rivals = against.length > MOST_OPPONENTS_NAMED ? `${against.length} opponents` : listed(against);
  const [fewest, most] = [Math.min, Math.max].map((end) => end(...cells.map(({ games }) => games)));
  const [example] = skipped;
  return [
    `${fewest < most ? 'At least ' : ''}${counted(fewest, noun)} a cell, on the same dice${rivals && `, against ${rivals}`}.`,
    ...axes.flatMap(({ key, pay }) => (pay === undefined ? [] : [`Points of ${key} are paid for with ${pay}.`])),
    ...(curve.kind === 'gap' ? ['Noise widens a small gap, and its interval allows for that.'] : []),
    ...(example === undefined
      ? []
      : [
          `${counted(skipped.length, ['cell is', 'cells are'])} left out. With ${settingsText(axes, example.values)}, ${example.reason}.`,
        ]),
  ];
}
