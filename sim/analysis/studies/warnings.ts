import type { Plan, PlayRequest } from '../../plan/plan.js';
import { scheduleOf } from '../../plan/schedule.js';
import type { Ledger } from '../changes/ledger.js';
import { UNFINISHED_SHARE } from '../changes/series.js';
import { limitInWords } from '../endless.js';
import { counted } from '../format.js';

/** Reasons not to take a plan's figures at face value. */
export function ledgerWarnings(ledger: Ledger): string[] {
  const { plan, games } = ledger;
  const { noun } = plan.description;
  const { cycle } = scheduleOf(plan);
  const unfinished = ledger.moments(UNFINISHED_SHARE).sum;
  const limit = limitInWords(plan);
  return [
    unfinished > 0 && `${counted(unfinished, noun)} passed ${limit}. Unfinished ${noun[1]} score 0 for every side.`,
    games < cycle &&
      `Too few ${noun[1]} for a fair ranking: it takes ${counted(cycle, noun)} to play every seating once.`,
  ].filter((warning) => warning !== false);
}

export function requestWarnings({ strategies = [] }: PlayRequest, { entrants }: Plan): string[] {
  const used = entrants.some(({ against, strategy }) => !against && strategies.includes(strategy));
  return strategies.length === 0 || used ? [] : ['--strategy is not used, since every entrant names its own.'];
}
