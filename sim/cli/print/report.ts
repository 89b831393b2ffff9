import { showPrecision } from '../../base/numbers.js';
import type { Attended } from '../../reports/attention/concern.js';
import { caveatOf, counted, describeChange, playersInWords, rulesInWords, titleOf } from '../../reports/format.js';
import type { Report } from '../../reports/report.js';
import { asShown } from '../../reports/shown-names.js';
import {
  bold,
  dim,
  lines,
  paragraphs,
  type Section,
  section,
  table,
  warningLines,
  wrapped,
} from '../../reports/terminal.js';
import { explainerOf } from '../../reports/terms.js';
import type { StoredRun } from '../../store/runs.js';
import type { CommonFlags } from '../flags.js';
import { suggestion } from '../output.js';
import { duration } from '../progress.js';
import { reportSections } from './report-sections.js';

/** The summary is what follows a run. */
export function printRunSummary(report: Report, flags: CommonFlags): string {
  return paragraphs(...opening(report), ...body(report, flags, false));
}

/** The full report leads with what needs attention, and adds findings, matchups, actions and every other measure. */
export async function printReport(report: Attended<Report>, run: StoredRun, flags: CommonFlags): Promise<string> {
  const { printAttention } = await import('./report-attention.js');
  const explain = explainerOf(report);
  const lead = report.attention && (await printAttention(report.attention, run, flags, explain));
  const rest = body(report, flags, true).map((text) => {
    const meanings = text && explain(text);
    return lines(text, meanings && dim(wrapped(meanings, '')));
  });
  return paragraphs(...opening(report), lead, ...rest);
}

const opening = (report: Report): string[] => [heading(report), warningLines(report.warnings)];

function body(stored: Report, flags: CommonFlags, full: boolean): (Section | null)[] {
  if (stored.games === 0) return [];
  const report = asShown(stored);
  const steps = nextSteps(report, flags, full);
  return [bold(report.verdict.balance), ...reportSections(report, full), caveatOf(report.description), steps];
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
  // By its id, since a name stands for the latest run that has it.
  const { run } = report;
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
