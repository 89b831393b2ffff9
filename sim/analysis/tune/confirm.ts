import { range } from '../../engine/draw.js';
import { scheduleOf } from '../../plan/schedule.js';
import { Inquiry, looksUpTo, zForLooks } from '../../stats/inquiry.js';
import { scoreInterval } from '../../stats/intervals.js';
import { findingOf } from '../check/finding.js';
import { Finishing } from '../check/finishing.js';
import type { Finding } from '../check/result.js';
import type { Session } from '../studies/session.js';
import { Tally } from '../tally.js';
import type { Measured } from './result.js';
import type { Setup } from './workshop.js';

/** The chance that any of the intervals is wrong. */
const RISK = 0.05;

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
  const inquiry = new Inquiry(targets, z);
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
  const findings = targets.map((target, place): Finding => findingOf(target, inquiry.answers[place], tally.games, z));
  findings.push(...finishing.findings(tally.games));
  const { unfinished } = tally.record(range(plan.entrants.length), [0]);
  return { games: tally.games, unfinished, findings, entrants: scoresOf(tally) };
}

function scoresOf(tally: Tally): Measured['entrants'] {
  return tally.plan.entrants.flatMap(({ label, against }, place) => {
    const record = tally.record([place]);
    if (against || record.count === 0) return [];
    return { label, games: record.count, score: record.sum / record.count, ...scoreInterval(record) };
  });
}
