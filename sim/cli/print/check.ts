import { withCommas } from '../../base/numbers.js';
import type { UpdateResult } from '../../check/check.js';
import type { AssertionResult, CheckResult, ScenarioResult } from '../../check/result.js';
import type { TextTable } from '../../check/wording.js';
import { concerns, describeAssertion, headline, overview, smallPrint, whatWouldSettle } from '../../check/wording.js';
import type { RuleChange } from '../../plan/plan.js';
import { describeChange, listed, listedUpTo } from '../../reports/format.js';
import { bold, dim, indent, lines, paragraphs, section, table, warningLines, yellow } from '../../reports/terminal.js';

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

const MOST_ROWS = 40;
const MOST_CHANGES = 20;

/** The drift and the targets that did not pass. */
function concernGrids(scenario: ScenarioResult): TextTable[] {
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

function verdictInFull(finding: AssertionResult, scenario: ScenarioResult): string {
  return finding.verdict === 'inconclusive' ? `inconclusive: ${whatWouldSettle(finding, scenario)}` : finding.verdict;
}

function unlisted(scenario: ScenarioResult): string[] {
  const more = concerns(scenario).length - MOST_ROWS;
  return more > 0 ? [`${more} more did not pass; --json lists them all.`] : [];
}

/** What differs from the baseline, in sentences. */
function causes({ ruleChanges, entrantChanges, findings }: ScenarioResult): string[] {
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

function commands({ reproduce, settle, accept }: ScenarioResult): [purpose: string, command: string][] {
  const all = { 'To reproduce': reproduce, 'To play on': settle, 'To renew the baseline': accept };
  return Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== null);
}

function caveats({ scenarios }: CheckResult): string[] {
  return [...new Set(scenarios.flatMap(({ title, caveat }) => (caveat === null ? [] : `${title}: ${caveat}`)))];
}

/** A suite for each scenario and a case for each assertion. Inconclusive is a failure, as CI treats a skip as a pass. */
export function checkJunit({ scenarios }: CheckResult): string {
  const suites = element('testsuites', { name: 'sim check', ...totals(scenarios) }, scenarios.map(suite));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${suites}\n`;
}

function totals(scenarios: readonly ScenarioResult[]): Record<string, number | string> {
  const findings = scenarios.flatMap((scenario) => scenario.findings);
  const errors = scenarios.flatMap(({ problems }) => problems).length;
  return {
    tests: findings.length + errors,
    failures: findings.filter(({ verdict }) => verdict !== 'pass').length,
    errors,
    time: scenarios.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3),
  };
}

function suite(scenario: ScenarioResult): string {
  const advice = escaped(lines(...causes(scenario), ...commands(scenario).map((each) => each.join(': '))));
  const testCase = (name: string, fault?: string): string =>
    element('testcase', { classname: scenario.name, name }, fault === undefined ? [] : [fault]);
  const fault = (tag: string, type: string, message: string): string =>
    `<${tag}${attributes({ type, message })}>${advice}</${tag}>`;
  const assertions = scenario.findings.map((finding) => {
    const { figure, allowed } = describeAssertion(finding);
    const name = `${finding.kind}: ${figure}, ${allowed}`;
    if (finding.verdict === 'pass') return testCase(name);
    return testCase(name, fault('failure', finding.verdict, sentence(finding, scenario)));
  });
  const problems = scenario.problems.map((problem, place) =>
    testCase(`problem ${place + 1}`, fault('error', scenario.verdict, problem)),
  );
  return element('testsuite', { name: scenario.name, ...totals([scenario]) }, [...problems, ...assertions]);
}

function sentence(finding: AssertionResult, scenario: ScenarioResult): string {
  const { figure, before, now, change, interval, allowed } = describeAssertion(finding);
  const found = finding.kind === 'drift' ? `went from ${before} to ${now}, ${change}` : `is ${now}`;
  return `${figure} ${found} (${interval}); allowed: ${allowed}; ${verdictInFull(finding, scenario)}`;
}

function element(tag: string, values: Record<string, number | string>, children: readonly string[]): string {
  const opening = `<${tag}${attributes(values)}`;
  return children.length === 0 ? `${opening}/>` : `${opening}>\n${indent(children.join('\n'))}\n</${tag}>`;
}

function attributes(values: Record<string, number | string>): string {
  return Object.entries(values)
    .map(([key, value]) => ` ${key}="${escaped(String(value))}"`)
    .join('');
}

/** XML has no way to write most control characters, so they become spaces. */
function escaped(text: string): string {
  return text
    .replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');
}

/** For a pull request, or GitHub's step summary. */
export function checkMarkdown(result: CheckResult): string {
  const markdown = paragraphs(
    `## ${plain(headline(result))}`,
    grid(overview(result)),
    ...result.scenarios.filter(({ verdict }) => verdict !== 'pass').map(detailsInMarkdown),
    ...result.warnings.map((warning) => `**Warning:** ${plain(warning)}`),
    plain([smallPrint(result), ...caveats(result)].join(' ')),
  );
  return `${markdown}\n`;
}

function detailsInMarkdown(scenario: ScenarioResult): string {
  return paragraphs(
    `### ${plain(scenario.name)}: ${scenario.verdict}`,
    ...scenario.problems.map(plain),
    ...concernGrids(scenario).map(grid),
    ...[...unlisted(scenario), ...causes(scenario)].map(plain),
    // Indented rather than fenced, so that nothing in a command can end the block.
    ...commands(scenario).map(([purpose, command]) => `${purpose}:\n\n${command.replace(/^/gm, '    ')}`),
  );
}

function grid({ align, head, rows }: TextTable): string {
  const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = [...align].map((letter) => (letter === 'r' ? '---:' : '---'));
  return lines(row(head), row(rule), ...rows.map((cells) => row(cells.map(plain))));
}

/** Names come from users, and must not turn into markup. */
function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').replace(/[\\`*_[\]<>|&~#$@]/g, '\\$&');
}
