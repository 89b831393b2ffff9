import { shellWord } from '../../base/words.js';
import { describeAssertion } from '../../check/wording.js';
import type { Study } from '../../studies/study.js';
import {
  changesHeading,
  MARKS,
  searchInWords,
  sideBySide,
  type TuneResult,
  valueWord,
  WHOSE,
  worstFirst,
} from '../../studies/tune/result.js';
import { dim, lines, paragraphs, section, table } from './style.js';

const MOST_ROWS = 40;

export function printTune(study: Study<TuneResult>): string {
  const { better, changes, out } = study;
  const rows = changes.map(({ key, from, to, origin }) => [key, valueWord(from), valueWord(to), WHOSE[origin]]);
  const settings = changes.map(({ key, to }) => `--set ${shellWord(`${key}=${JSON.stringify(to)}`)}`).join(' ');
  return paragraphs(
    section(
      changesHeading(study),
      rows.length === 0 ? undefined : table('lrrl', ['Key', 'From', 'To', 'The old value is'], rows),
    ),
    section('Targets', targets(study)),
    dim(searchInWords(study, study.noun)),
    out !== null
      ? `Wrote ${out}. Play it with: --rules ${shellWord(out)}`
      : better
        ? `No file was written. Play these rules with: ${settings}`
        : undefined,
  );
}

function targets(study: TuneResult): string {
  const shown = new Set(worstFirst(study.after.findings).slice(0, MOST_ROWS));
  const rows = sideBySide(study).flatMap(([before, after]) => {
    const { figure, now, interval, allowed } = describeAssertion(after);
    const was = before === undefined ? '' : describeAssertion(before).now;
    return shown.has(after) ? [[figure, was, now, interval, allowed, MARKS[after.verdict]]] : [];
  });
  const more = study.after.findings.length - rows.length;
  return lines(
    table('lrrrrl', ['Figure', 'Before', 'After', 'Interval', 'Allowed', ''], rows),
    more > 0 ? `--json lists ${more} more.` : '',
  );
}
