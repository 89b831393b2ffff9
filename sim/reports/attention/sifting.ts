// Which findings found something. The rest found nothing, or are too noisy to say.
import type { Interval } from '../../stats/intervals.js';
import { NEARLY_ALWAYS } from '../findings/decided.js';
import type { FindingName, Findings } from '../findings/findings.js';

/** Ours: a rate whose interval is wider than this says too little to show. */
const WIDEST_OF_USE = 0.25;

const isKnown = ({ low, high }: Interval): boolean => high - low <= WIDEST_OF_USE;

const FOUND_SOMETHING: Readonly<Record<FindingName, (findings: Findings) => boolean>> = {
  dominance: ({ dominance }) => dominance.dominant !== null || dominance.dominated.length > 0,
  counters: ({ counters }) => counters.best.length > 0,
  cycles: ({ cycles }) => cycles.found.length > 0,
  mix: ({ mix }) => mix.closeCall === null && mix.entrants.some(({ low }) => low > 0),
  statWorth: ({ statWorth }) => statWorth.moves.some(({ significant }) => significant),
  rareActions: ({ rareActions }) => rareActions.actions.some(({ significant }) => significant),
  pacing({ pacing: { early, comebacks } }) {
    const rates = [early, comebacks && (comebacks.perSide ?? comebacks).won].filter((rate) => rate !== null);
    const seen = rates.filter(({ of }) => of > 0);
    return seen.length > 0 && seen.every(isKnown);
  },
  leadChanges: ({ leadChanges: { never } }) => never !== null && isKnown(never),
  runaway: ({ runaway: { verdict } }) => verdict === 'runs away' || verdict === 'is pulled back',
  decided: ({ decided: { from, points } }) =>
    from !== null || points.slice(-1).some((last) => last.high < NEARLY_ALWAYS && isKnown(last)),
};

export const foundSomething = (findings: Findings, name: FindingName): boolean => FOUND_SOMETHING[name](findings);
