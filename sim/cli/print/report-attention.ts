// What `sim report` leads with: the concerns, each with the commands for its next steps.
import type { PlayRequest } from '../../plan/plan.js';
import type { Attention, Concern, ConcernChart, Step } from '../../reports/attention/concern.js';
import { firstGameOf } from '../../reports/attention/examples.js';
import { barText, furtherInWords, leftOutOf, seeOne } from '../../reports/attention/wording.js';
import { bar, bold, dim, indent, lines, paragraphs, section, table, wrapped } from '../../reports/terminal.js';
import type { Explain } from '../../reports/terms.js';
import type { StoredRun } from '../../store/runs.js';
import { commandLine } from '../../studies/command.js';
import { TUNE_COMMAND } from '../../studies/tune/command.js';
import type { CommonFlags } from '../flags.js';
import { suggestion } from '../output.js';
import { requestToRepeat } from './report-request.js';

const MORE_GAMES = 4;

/** A row of a table of steps: what it is for, and its command. */
type Rows = (step: Step) => string[][];

export async function printAttention(
  attention: Attention,
  run: StoredRun,
  flags: CommonFlags,
  explain: Explain,
): Promise<string> {
  const { headline, concerns, sentences, steps } = attention;
  const rowsOf = rowsFor(run, await requestToRepeat(run), flags);
  const said = [...furtherInWords(attention), ...sentences];
  // One learned player checks them all, so it is offered once.
  const learning = concerns.flatMap((concern) => concern.steps.filter(({ kind }) => kind === 'train')).slice(0, 1);
  const standing = [...learning, ...steps].flatMap(rowsOf);
  const told = concerns.map((concern, place) => concernSection(concern, place, rowsOf, explain));
  const tunes = told.some((text) => text.includes(' KEY='));
  const rules = suggestion({}, 'rules', gameOf(run));
  return paragraphs(
    bold(headline),
    ...told,
    lines(...said.map((sentence) => wrapped(sentence, '  ')), aside(explain(...said))),
    lines(
      standing.length > 0 ? section('Next steps', table('ll', undefined, standing)) : undefined,
      tunes ? indent(dim(`For KEY, put a rules key that may change. "${rules}" lists them.`)) : undefined,
    ),
  );
}

const aside = (text: string): string | undefined => (text === '' ? undefined : dim(wrapped(text, '')));

function concernSection(concern: Concern, place: number, rowsOf: Rows, explain: Explain): string {
  const { headline, sentences, note, chart, steps } = concern;
  const rows = steps.filter(({ kind }) => kind !== 'train').flatMap(rowsOf);
  const body = lines(
    ...sentences.map((sentence) => wrapped(sentence, '  ')),
    aside(`${explain(headline, ...sentences, note, chart.measure)} ${note}`.trim()),
    chartTable(chart),
    rows.length > 0 ? table('ll', undefined, rows) : undefined,
  );
  return section(`${place + 1}. ${headline}`, body) as string;
}

function chartTable(chart: ConcernChart): string {
  const { bars, measure, unit, leftOut } = chart;
  const most = Math.max(...bars.map(({ value }) => value));
  const rows = bars.map((each) => [each.name, barText(each, unit), bar(Math.max(0, each.value / most) || 0)]);
  if (leftOut > 0) rows.splice(bars.length / 2, 0, [dim(leftOutOf(chart)), '', '']);
  return indent(lines(dim(measure), table('lrl', undefined, rows)));
}

const gameOf = ({ manifest: { plan } }: StoredRun): string =>
  plan.versions.plugins?.find(({ kind }) => kind === 'game')?.file ?? plan.game;

function rowsFor(run: StoredRun, request: PlayRequest | undefined, flags: CommonFlags): Rows {
  const [, ...play] = request ? commandLine(TUNE_COMMAND, { ...request, game: gameOf(run) }, {}) : [];
  const playing = (text: string, command: string, ...more: string[]): string[][] =>
    request ? [[text, suggestion(flags, command, ...play, ...more)]] : [];
  return (step) => {
    switch (step.kind) {
      case 'games': {
        const game = firstGameOf(run, step.games);
        const command = suggestion(flags, 'replay', run.id, '--game', `${game}`);
        return game === undefined ? [] : [[seeOne(run.manifest.plan.description.noun), command]];
      }
      case 'tune':
        return playing(step.text, 'tune', ...step.targets.flatMap((each) => ['--target', each]), '--vary', 'KEY=+-2');
      case 'rules':
        return playing(step.text, 'run', '--set', 'KEY=VALUE');
      case 'repeat':
        return playing(step.text, 'run', '--games', `${MORE_GAMES * run.games}`);
      case 'series':
        // They are further down this report.
        return [];
      default:
        return playing(step.text, step.kind);
    }
  };
}
