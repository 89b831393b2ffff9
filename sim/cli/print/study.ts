import { counted, titleOf } from '../../analysis/format.js';
import type { Study } from '../../analysis/studies/study.js';
import type { CommonFlags } from '../flags.js';
import { suggestion } from '../output.js';
import { duration } from '../progress.js';
import { bold, dim, lines, paragraphs, yellow } from './style.js';

/** What every study prints around its own figures. */
export function printStudy(study: Study, figures: string, flags: CommonFlags): string {
  const { title, mode, gamesPlayed, noun, seconds, seed, ruleChanges, verdict, warnings, caveat } = study;
  const changed = counted(ruleChanges.length, ['rules value', 'rules values']);
  const facts = [`${counted(gamesPlayed, noun)} in ${duration(seconds)}`, `seed ${seed}`];
  return paragraphs(
    `${bold(titleOf(title, mode))}: ${[...facts, ruleChanges.length === 0 ? 'default rules' : `${changed} changed`].join(', ')}`,
    figures,
    bold(verdict),
    lines(...warnings.map((warning) => yellow(`Warning: ${warning}`))),
    lines(
      caveat && dim(caveat),
      dim(`Stored as ${study.study}. See it under Studies in: ${suggestion(flags, 'serve')}`),
    ),
  );
}
