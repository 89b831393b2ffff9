// The choices of a training, in a designer's words.
import type { Regime } from '../../../../sim/training/kept.js';
import type { Params } from '../../location.js';

/** The times follow from those in docs/performance.md. */
export const EFFORTS = [
  {
    effort: 0.2,
    title: 'Quick',
    about: 'A fifth of the usual practice. It takes 2 to 20 seconds, and may play badly.',
  },
  {
    effort: 1,
    title: 'Usual',
    about: 'It takes 10 to 30 seconds for a short game, and a minute or so for a long one.',
  },
  { effort: 4, title: 'Long', about: 'Four times the practice. It takes 1 to 5 minutes, and is not always better.' },
];

export const USUAL: Regime = { effort: 1, unaided: false };

export const isSame = (one: Regime, other: Regime): boolean =>
  one.effort === other.effort && one.unaided === other.unaided;

export function regimeTitle({ effort, unaided }: Regime): string {
  const title = EFFORTS.find((each) => each.effort === effort)?.title ?? `${effort} times the usual`;
  return `${title} effort${unaided ? ', unaided' : ''}`;
}

export const paramsOf = ({ effort, unaided }: Regime): Params => ({ effort, unaided: unaided ? 'yes' : 'no' });

export function regimeIn(query: URLSearchParams): Regime | undefined {
  return query.has('effort')
    ? { effort: Number(query.get('effort')), unaided: query.get('unaided') === 'yes' }
    : undefined;
}
