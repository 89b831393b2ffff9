import type { PlayRequest } from '../../plan/plan.js';
import { showPrecision } from '../../plan/precision-text.js';

type Value = string | number | undefined;

/** A flag before each of its values: none if it has none. */
export function flag(name: string, values: Value | readonly Value[]): string[] {
  return [values].flat().flatMap((value) => (value === undefined ? [] : [name, String(value)]));
}

export const precisionFlag = (precision: number | undefined): string[] =>
  flag('--precision', precision && showPrecision(precision).replace('±', ''));

/** A request as the words of a command line. */
export function playFlagsOf(request: PlayRequest): string[] {
  const { game, rules = [], set = [] } = request;
  const named = rules.filter((layer) => typeof layer === 'string');
  // An overlay that has no file merges just as its keys would, one `--set` each.
  const inline = rules
    .filter((layer) => typeof layer !== 'string')
    .flatMap((layer) => Object.entries(layer).map(([key, value]) => `${key}=${JSON.stringify(value)}`));
  return [
    ...(game === undefined ? [] : [game]),
    ...flag('--mode', request.mode),
    ...flag('--games', request.games),
    ...flag('--roster', request.roster),
    ...flag('--entrant', request.entrants),
    ...flag('--sample', request.sample),
    ...flag('--against', request.against),
    ...flag('--strategy', request.strategies),
    ...flag('--seats', request.seats),
    ...flag('--rules', named),
    ...flag('--set', [...inline, ...set]),
    ...flag('--step-limit', request.stepLimit),
    ...flag('--seed', request.seed),
  ];
}
