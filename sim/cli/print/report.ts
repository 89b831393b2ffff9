import { showPrecision } from '../../base/numbers.js';
import { caveatOf, counted, describeChange, playersInWords, rulesInWords, titleOf } from '../../reports/format.js';
import type { Report } from '../../reports/report.js';
import { asShown } from '../../reports/shown-names.js';
import { bold, dim, lines, paragraphs, section, table, warningLines } from '../../reports/terminal.js';
import type { CommonFlags } from '../flags.js';
import { suggestion } from '../output.js';
import { duration } from '../progress.js';
import { reportSections } from './report-sections.js';

/** The summary is what follows a run; the full report adds findings, matchups, actions and every other measure. */
export function printReport(stored: Report, flags: CommonFlags, depth: 'summary' | 'full'): string {
  const [report, full] = [asShown(stored), depth === 'full'];
  const warnings = warningLines(report.warnings);
  if (report.games === 0) return paragraphs(heading(report), warnings);
  return paragraphs(
    heading(report),
    warnings,
    bold(report.verdict.balance),
    ...reportSections(report, full),
    caveatOf(report.description),
    nextSteps(report, flags, full),
  );
}

function heading(report: Report): string {
  const { description, ruleChanges } = report;
  const players = playersInWords(report.entrants, report.against);
  const name = report.name === null ? '' : ` "${report.name}"`;
  const time = report.seconds > 0 ? `, played in ${duration(report.seconds)}` : '';
  const reached = report.complete && report.precision !== null ? `, to ${showPrecision(report.precision)}` : '';
  return lines(
    bold(`${titleOf(description.title, report.mode)}: ${counted(report.games, description.noun)}${reached}`),
    `Played by ${players}, under ${rulesInWords(ruleChanges.map(describeChange))}.`,
    dim(`Run ${report.run}${name}, seed ${report.seed}${time}. Ranges and ± are 95% intervals.`),
  );
}

function nextSteps(report: Report, flags: CommonFlags, full: boolean): string | undefined {
  const run = report.name ?? report.run;
  const own = report.plugins.find(({ kind }) => kind === 'game')?.file;
  const more =
    report.titles === null ? 'Findings, matchups and actions' : `Odds by ${report.titles.roundNoun[0]} and build`;
  const steps = [
    ...(full ? [] : [[more, suggestion(flags, 'report', run)]]),
    [`One ${report.description.noun[0]}, blow by blow`, suggestion(flags, 'replay', run, '--game', '0')],
    ['Your own questions', suggestion(flags, 'query', 'FROM seats LIMIT 5', '--run', run)],
    ['Rules to --set', suggestion({}, 'rules', own ?? report.game)],
    ...(own === undefined ? [] : [['What the game could add', suggestion({}, 'games', own)]]),
  ];
  return section('Try next', table('ll', undefined, steps));
}
