import { withCommas } from '../base/numbers.js';
import { counted, listed } from '../reports/format.js';
import type { AssertionResult, CheckResult, ScenarioResult } from './result.js';

/** A whole team's builds would swamp a table; its label has to do. */
const LONGEST_BUILD = 50;

const exactly = (value: number): string => String(Number(value.toPrecision(10)));

type Column = 'figure' | 'before' | 'now' | 'change' | 'interval' | 'allowed';

/** A finding in words, a cell to each column. */
export function describeAssertion(finding: AssertionResult): Readonly<Record<Column, string>> {
  const { kind, unit, build, low, high, min, max } = finding;
  const figure = finding.label ?? finding.figure;
  const [scale, sign, points] = unit === 'rate' ? [100, '%', ' points'] : [1, '', ''];
  // Two figures of the interval's width, so that its ends can be told from the limits.
  const width = low === null || high === null ? 1 : (high - low) * scale;
  const decimals = Math.min(8, Math.max(1, Math.ceil(-Math.log10(width)) + 1));
  const level = (value: number | null): string => (value === null ? '' : `${(value * scale).toFixed(decimals)}${sign}`);
  const shift = (value: number): string => `${value < 0 ? '-' : '+'}${Math.abs(value * scale).toFixed(decimals)}`;
  const end = kind === 'drift' ? shift : level;
  const [least, most] = [min, max].map((limit) => (limit === null ? null : exactly(limit * scale)));
  const range = least === null ? `at most ${most}` : most === null ? `at least ${least}` : `${least} to ${most}`;
  // `traders [faction:traders]` would say it twice.
  const isSaid = build === null || figure.includes(build) || build.replace(/^[^\s:]+:/, '') === finding.entrant;
  return {
    figure: isSaid || build.length > LONGEST_BUILD ? figure : `${figure} [${build}]`,
    before: level(finding.before),
    now: finding.count === 0 ? 'none' : level(finding.value),
    change: finding.change === null ? '' : `${shift(finding.change)}${points}`,
    interval: low === null || high === null ? 'unknown' : `${end(low)} to ${end(high)}`,
    allowed: kind === 'drift' ? `±${most}` : `${range}${sign}`,
  };
}

/** What did not pass: failures first, and the largest changes first among them. */
export function concerns({ findings }: ScenarioResult): AssertionResult[] {
  const size = ({ change, max }: AssertionResult): number => (change === null ? 0 : Math.abs(change) / (max ?? 1));
  return findings
    .filter(({ verdict }) => verdict !== 'pass')
    .sort((a, b) => +(b.verdict === 'fail') - +(a.verdict === 'fail') || size(b) - size(a));
}

/** For an inconclusive finding. */
export function whatWouldSettle({ kind, count, gamesToSettle }: AssertionResult, { noun }: ScenarioResult): string {
  if (count === 0) return `none of the ${noun[1]} gave it a value`;
  if (gamesToSettle !== null) return `about ${counted(gamesToSettle, noun)} would settle it`;
  return kind === 'drift'
    ? 'too near the limit for this baseline to settle'
    : 'it is on the limit, which no games would settle';
}

/** `3 failed, 1 inconclusive and 26 passed`. */
export function countVerdicts(findings: readonly AssertionResult[]): string {
  const words = Object.entries({ fail: 'failed', inconclusive: 'inconclusive', pass: 'passed' });
  const counts = words.flatMap(([verdict, word]) => {
    const count = findings.filter((finding) => finding.verdict === verdict).length;
    return count === 0 ? [] : `${withCommas(count)} ${word}`;
  });
  return listed(counts) || 'none checked';
}

export function headline({ verdict, scenarios }: CheckResult): string {
  const outcome = { pass: 'passed', fail: 'failed', inconclusive: 'is inconclusive' }[verdict];
  const names = scenarios.filter((scenario) => scenario.verdict === verdict).map(({ name }) => name);
  return `The balance check ${outcome}${verdict === 'pass' ? '' : ` in ${listed(names)}`}.`;
}

export function smallPrint({ seed, falseAlarms }: CheckResult): string {
  const [sure, risk] = [1 - falseAlarms, falseAlarms].map((share) => `${exactly(share * 100)}%`);
  return `Seed ${seed}. All intervals hold together with ${sure} confidence, which keeps false alarms under ${risk}.`;
}

/** A table for the terminal or for Markdown. `align` has a letter for each column: `l` or `r`. */
export interface TextTable {
  readonly align: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export function overview({ scenarios }: CheckResult): TextTable {
  const rows = scenarios.map(({ verdict, name, title, mode, games, noun, findings }) => [
    verdict,
    name,
    `${title} ${mode}`,
    counted(games, noun),
    countVerdicts(findings),
  ]);
  return { align: 'lllrl', head: ['Verdict', 'Scenario', 'Game', 'Played', 'Assertions'], rows };
}
