import type { CheckResult, Finding, ScenarioResult } from '../../analysis/check/result.js';
import { describeFinding } from '../../analysis/check/wording.js';
import { causes, commands, verdictInFull } from './check-parts.js';
import { indent, lines } from './style.js';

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
    const { figure, allowed } = describeFinding(finding);
    const name = `${finding.kind}: ${figure}, ${allowed}`;
    if (finding.verdict === 'pass') return testCase(name);
    return testCase(name, fault('failure', finding.verdict, sentence(finding, scenario)));
  });
  const problems = scenario.problems.map((problem, place) =>
    testCase(`problem ${place + 1}`, fault('error', scenario.verdict, problem)),
  );
  return element('testsuite', { name: scenario.name, ...totals([scenario]) }, [...problems, ...assertions]);
}

function sentence(finding: Finding, scenario: ScenarioResult): string {
  const { figure, before, now, change, interval, allowed } = describeFinding(finding);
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
