import { range } from '../../api/dice.js';
import { type AssertionResult, assertionResultOf } from '../../check/result.js';
import { Finishing } from '../../check/targets.js';
import { scheduleOf } from '../../plan/schedule.js';
import { Tally } from '../../reports/tally.js';
import { scoreInterval } from '../../stats/intervals.js';
import { jackknifed } from '../../stats/jackknife.js';
import { looksUpTo, SequentialTest, zForLooks } from '../../stats/sequential-test.js';
import type { Session } from '../session.js';
import { readingsOf, type Setup } from './evaluator.js';
import type { Measured } from './result.js';
import { joined, missOf, type TargetSamples } from './target-samples.js';

/** The chance that any of the intervals is wrong. */
const RISK = 0.05;
const [BLOCKS, FEWEST_IN_A_BLOCK] = [20, 50];

/** Judges rules as `sim check` would, on a seed that the search never played, in `fewest` to `most` games. */
export async function confirm(
  session: Session,
  { plan, targets }: Setup,
  seed: number,
  [fewest, most]: readonly [number, number],
): Promise<Measured> {
  const ladder = looksUpTo(most, scheduleOf(plan).cycle);
  const looks = ladder.filter((games, place) => games >= fewest || place === ladder.length - 1);
  const z = zForLooks(RISK, targets.length, looks.length);
  const inquiry = new SequentialTest(targets, z);
  const finishing = new Finishing(plan, targets, z);
  const inquiries = [inquiry, finishing.inquiry];
  const tally = new Tally({ ...plan, seed });
  session.expect(looks[0]);
  for (const games of looks) {
    await session.extend(tally, games);
    inquiry.look(targets.map(({ quantity }) => quantity.read(tally)));
    finishing.look(tally);
    const failed = inquiries.some(({ answers }) => answers.some(({ verdict }) => verdict === 'fail'));
    if (failed || inquiries.every(({ exhausted }) => exhausted)) break;
  }
  const findings = targets.map(
    (target, place): AssertionResult => assertionResultOf(target, inquiry.answers[place], tally.games, z),
  );
  findings.push(...finishing.findings(tally.games));
  return { games: tally.games, unfinished: tally.unfinished, findings, entrants: scoresOf(tally) };
}

function scoresOf(tally: Tally): Measured['entrants'] {
  return tally.plan.entrants.flatMap(({ label, against }, place) => {
    const record = tally.record([place]);
    if (against || record.count === 0) return [];
    return { label, games: record.count, score: record.sum / record.count, ...scoreInterval(record) };
  });
}

/**
 * Whether the second rules miss their targets by less than the first, beyond noise. Both play the same fresh games in
 * blocks, and the error is judged by how the difference moves when each block is left out in turn.
 */
export async function comesNearer(
  session: Session,
  setups: readonly [Setup, Setup],
  seed: number,
  games: number,
): Promise<boolean> {
  const cycle = Math.max(...setups.map(({ plan }) => scheduleOf(plan).cycle));
  const size = cycle * Math.ceil(Math.max(FEWEST_IN_A_BLOCK, games / BLOCKS) / cycle);
  session.expect(2 * BLOCKS * size);
  const blocks: TargetSamples[][] = [];
  for (const { plan, targets } of setups) {
    const fresh = { plan: { ...plan, seed }, targets };
    const play = async (block: number): Promise<TargetSamples> =>
      (await readingsOf(session, fresh, { from: block * size, stops: [(block + 1) * size] }))[0];
    blocks.push(await session.map(range(BLOCKS), play));
  }
  const gainWithout = (block: number): number => {
    const [before, after] = blocks.map((all) => missOf(all.filter((_, each) => each !== block).reduce(joined)));
    return before - after;
  };
  const { low } = jackknifed(gainWithout(-1), range(BLOCKS).map(gainWithout));
  return low !== null && low > 1e-9;
}
