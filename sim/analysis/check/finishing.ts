import type { Plan } from '../../plan/plan.js';
import { Inquiry } from '../../stats/inquiry.js';
import type { Tally } from '../tally.js';
import { findingOf } from './finding.js';
import type { Finding } from './result.js';
import { resolveTargets, type Target } from './targets.js';

const FINISHING = { measure: 'unfinished', max: '5%' };

/**
 * Unfinished games score 0 for every side, which would close any gap. So targets imply one more: that games end. There
 * is none if they set a limit of their own.
 */
export function impliedTargets(plan: Plan, targets: readonly Target[]): Target[] {
  if (targets.length === 0) return [];
  const [implied] = resolveTargets(plan, [FINISHING], () => 'the limit on unfinished games');
  return targets.some(({ quantity, max }) => quantity.name === implied.quantity.name && max < Infinity)
    ? []
    : [implied];
}

/** Judges the implied targets beside the given ones. It has nothing to say until some game is unfinished. */
export class Finishing {
  private readonly implied: readonly Target[];
  readonly inquiry: Inquiry;

  constructor(
    plan: Plan,
    targets: readonly Target[],
    private readonly z: number,
  ) {
    this.implied = impliedTargets(plan, targets);
    this.inquiry = new Inquiry(this.implied, z);
  }

  look(tally: Tally): void {
    const samples = this.implied.map(({ quantity }) => quantity.read(tally));
    if (samples.some(({ mean }) => mean > 0)) this.inquiry.look(samples);
  }

  findings(games: number): Finding[] {
    return this.inquiry.answers.map((answer, place) => findingOf(this.implied[place], answer, games, this.z));
  }
}
