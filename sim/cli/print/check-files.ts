import type { AssertionResult, CheckResult, ScenarioResult } from '../../check/result.js';
import { describeAssertion, headline, smallPrint } from '../../check/wording.js';
import { indent, lines, paragraphs } from '../../reports/terminal.js';
import { causes, caveats, commands, concernGrids, overview, type TextTable, unlisted, verdictInFull } from './check.js';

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
    ...result.scenarios.filter(({ verdict }) => verdict !== 'pass').map(details),
    ...result.warnings.map((warning) => `**Warning:** ${plain(warning)}`),
    plain([smallPrint(result), ...caveats(result)].join(' ')),
  );
  return `${markdown}\n`;
}

function details(scenario: ScenarioResult): string {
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
