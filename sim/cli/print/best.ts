import { shellWord } from '../../base/words.js';
import { percent, percentRange } from '../../reports/format.js';
import {
  type BestResult,
  fieldInWords,
  type Retested,
  searchInWords,
  standingInWords,
} from '../../studies/best/result.js';
import type { Study } from '../../studies/study.js';
import { dim, paragraphs, section, table } from './style.js';

export function printBest(study: Study<BestResult>): string {
  const { builds, yardstick, noun } = study;
  // Each member of a team has a line of his own.
  const rowOf = (place: string, side: Retested): string[] => [
    place,
    side.label.replaceAll(' + ', ' +\n'),
    percent(side.score),
    percentRange(side),
    standingInWords(side),
  ];
  const rows = [...builds.map((side, place) => rowOf(`${place + 1}`, side)), rowOf('Best entrant', yardstick)];
  const specs = builds.map(({ spec }, place) => `${place + 1}  --entrant ${shellWord(spec)}`);
  return paragraphs(
    section(
      `Scores ${fieldInWords(study)}`,
      table('rlrrl', ['Pick', 'Side', 'Score', '95% interval', 'Beside pick 1'], rows),
    ),
    section('To enter them', specs.join('\n')),
    dim(searchInWords(study, noun)),
  );
}
