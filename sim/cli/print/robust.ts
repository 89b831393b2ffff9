import type { ClaimStatus } from '../../studies/robust/claims.js';
import type { Robustness } from '../../studies/robust/robust.js';
import { detailOf, notCounted, SIGNS } from '../../studies/robust/wording.js';
import type { Study } from '../../studies/study.js';
import { cyan, dim, lines, paragraphs, section, table, yellow } from './style.js';

const PAINT: Readonly<Record<ClaimStatus, (text: string) => string>> = { holds: cyan, open: dim, fails: yellow };
const sign = (outcome: ClaimStatus): string => PAINT[outcome](SIGNS[outcome]);

export function printRobustness(study: Study<Robustness>): string {
  return paragraphs(byPart(study), section('Not counted', lines(...notCounted(study, study.noun))), findings(study));
}

/** A row for each key or table, and in each finding's column a sign for each reading of it. */
function byPart({ readings, findings: all }: Robustness): string | undefined {
  if (readings.length === 0) return undefined;
  const rows = [...new Set(readings.map(({ part }) => part))].map((part) => {
    const own = readings.filter((reading) => reading.part === part);
    return [part ?? 'several at once', ...all.map((_, place) => signsOf(own.map(({ outcomes }) => outcomes[place])))];
  });
  const head = ['Finding', ...all.map((_, place) => `${place + 1}`)];
  const key = dim(
    `A sign for each reading: ${SIGNS.holds} holds, ${SIGNS.open} within noise, ${SIGNS.fails} fails. ` +
      "--json has each one's changes and scores.",
  );
  return section('Other readings of the values that are ours', lines(table('l'.repeat(head.length), head, rows), key));
}

/** Too many for a row are counted. */
function signsOf(outcomes: readonly ClaimStatus[]): string {
  if (outcomes.length <= 12) return outcomes.map(sign).join('');
  const kinds = (['holds', 'open', 'fails'] as const).filter((kind) => outcomes.includes(kind));
  return kinds.map((kind) => `${outcomes.filter((each) => each === kind).length}${sign(kind)}`).join(' ');
}

function findings({ findings: all }: Robustness): string | undefined {
  const texts = all.map((finding, place) => `${place + 1}. ${finding.sentence}\n   ${dim(detailOf(finding))}`);
  return section('Findings', lines(...texts));
}
