import type { Findings } from '../../analysis/findings/findings.js';
import { outlineOf, poolingNote } from '../../analysis/findings/outline.js';
import { dim, lines, section } from './style.js';

const WIDTH = 116;

/** Breaks at spaces, but keeps a range on the line of its figure. */
function wrapped(text: string, hanging: string): string {
  const rows: string[] = [];
  for (const word of text.match(/\S+(?: \([−\d][^)]*\)\S*)?/g) ?? []) {
    const last = rows.length - 1;
    if (last >= 0 && rows[last].length + word.length < WIDTH) rows[last] += ` ${word}`;
    else rows.push(last < 0 ? word : hanging + word);
  }
  return rows.join('\n');
}

export function findingSections(findings: Findings | null): (string | undefined)[] {
  if (findings === null) return [];
  const aside = (note: string | null | undefined): string | undefined => (note ? dim(wrapped(note, '')) : undefined);
  const sections = outlineOf(findings).map(({ name, heading }) => {
    const { sentences, note } = findings[name];
    return section(heading, lines(...sentences.map((sentence) => wrapped(sentence, '  ')), aside(note)));
  });
  return [aside(poolingNote(findings)), ...sections];
}
