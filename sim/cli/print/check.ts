import { withCommas } from '../../base/numbers.js';
import type { AssertionResult, CheckResult, ScenarioResult } from '../../check/result.js';
import type { UpdateResult } from '../../check/update.js';
import {
  concerns,
  countVerdicts,
  describeAssertion,
  headline,
  smallPrint,
  whatWouldSettle,
} from '../../check/wording.js';
import type { RuleChange } from '../../plan/plan.js';
import { counted, describeChange, listed, listedUpTo } from '../../reports/format.js';
import { bold, dim, lines, paragraphs, section, table, warningLines, yellow } from '../../reports/terminal.js';

const laidOut = ({ align, head, rows }: TextTable): string => table(align, head, rows);

/** The verdict comes last, where the end of a CI log shows it. */
export function printCheck(result: CheckResult): string {
  return paragraphs(
    laidOut(overview(result)),
    ...result.scenarios.filter(({ verdict }) => verdict !== 'pass').map(details),
    warningLines(result.warnings),
    lines(...[...caveats(result), smallPrint(result)].map(dim)),
    bold(headline(result)),
  );
}

function details(scenario: ScenarioResult): string | undefined {
  const body = paragraphs(
    lines(...scenario.problems.map(yellow)),
    ...concernGrids(scenario).map(laidOut),
    lines(...unlisted(scenario), ...causes(scenario)),
    table('ll', undefined, commands(scenario)),
  );
  return section(`${scenario.name}: ${scenario.verdict}`, body);
}

export function printUpdate({ baseline, scenarios, kept, overridden, warnings }: UpdateResult): string {
  const rows = scenarios.map(({ name, games, figures }) => [name, withCommas(games), withCommas(figures)]);
  const next = overridden ? 'Before you commit it, make the same change on disk, or update again.' : 'Commit it.';
  return paragraphs(
    table('lrr', ['Scenario', 'Games', 'Figures'], rows),
    warningLines(warnings),
    lines(kept.length > 0 ? `Kept as they were: ${listed(kept)}.` : '', bold(`Wrote ${baseline}. ${next}`)),
  );
}

/** A table for the terminal or for Markdown. `align` has a letter for each column: `l` or `r`. */
export interface TextTable {
  readonly align: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const MOST_ROWS = 40;
const MOST_CHANGES = 20;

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

/** The drift and the targets that did not pass. */
export function concernGrids(scenario: ScenarioResult): TextTable[] {
  const shown = concerns(scenario).slice(0, MOST_ROWS);
  const rowsOf = (kind: AssertionResult['kind']): string[][] =>
    shown
      .filter((finding) => finding.kind === kind)
      .map((finding) => {
        const { figure, before, now, change, interval, allowed } = describeAssertion(finding);
        const values = kind === 'drift' ? [before, now, change] : [now];
        return [figure, ...values, interval, allowed, verdictInFull(finding, scenario)];
      });
  const ending = ['Interval', 'Allowed', 'Verdict'];
  return [
    { align: 'lrrrrrl', head: ['Drift', 'Before', 'After', 'Change', ...ending], rows: rowsOf('drift') },
    { align: 'lrrrl', head: ['Target', 'Found', ...ending], rows: rowsOf('target') },
  ].filter(({ rows }) => rows.length > 0);
}

export function verdictInFull(finding: AssertionResult, scenario: ScenarioResult): string {
  return finding.verdict === 'inconclusive' ? `inconclusive: ${whatWouldSettle(finding, scenario)}` : finding.verdict;
}

export function unlisted(scenario: ScenarioResult): string[] {
  const more = concerns(scenario).length - MOST_ROWS;
  return more > 0 ? [`${more} more did not pass; --json lists them all.`] : [];
}

/** What differs from the baseline, in sentences. */
export function causes({ ruleChanges, entrantChanges, findings }: ScenarioResult): string[] {
  const drifted = findings.some(({ kind, verdict }) => kind === 'drift' && verdict === 'fail');
  const sentence = (what: string, changes: readonly RuleChange[]): string[] => {
    const items = listedUpTo(MOST_CHANGES, changes.map(describeChange));
    return changes.length === 0 ? [] : [`${what} that differ from the baseline's: ${items}.`];
  };
  const found = [...sentence('Rules', ruleChanges), ...sentence('Entrants', entrantChanges)];
  return drifted && found.length === 0
    ? ["The rules are the baseline's, so look to the strategies, the code or the scenario."]
    : found;
}

export function commands({ reproduce, settle, accept }: ScenarioResult): [purpose: string, command: string][] {
  const all = { 'To reproduce': reproduce, 'To play on': settle, 'To renew the baseline': accept };
  return Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== null);
}

export function caveats({ scenarios }: CheckResult): string[] {
  return [...new Set(scenarios.flatMap(({ title, caveat }) => (caveat === null ? [] : `${title}: ${caveat}`)))];
}
