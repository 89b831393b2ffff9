import { counted, describeChange, listed, titleOf } from '../../reports/format.js';
import { asShown } from '../../reports/shown-names.js';
import { bold, dim, lines, paragraphs, yellow } from '../../reports/terminal.js';
import type { Study, StudyKind } from '../../studies/study.js';
import type { CommonFlags } from '../flags.js';
import { suggestion } from '../output.js';
import { duration } from '../progress.js';

const CHANGES_LISTED = 4;

/** What every study prints around its own figures. */
export function printStudy(stored: Study, kind: StudyKind, flags: CommonFlags): string {
  const study = asShown(stored);
  const { verdict, warnings, caveat } = study;
  return paragraphs(
    heading(study),
    kind.print(study),
    lines(...warnings.map((warning) => yellow(`Warning: ${warning}`))),
    bold(verdict),
    lines(caveat, dim(`The charts are under Studies in: ${suggestion(flags, 'serve')}`)),
  );
}

function heading({ study, title, mode, gamesPlayed, noun, seconds, seed, ruleChanges }: Study): string {
  const changes = ruleChanges.slice(0, CHANGES_LISTED).map(describeChange);
  if (ruleChanges.length > CHANGES_LISTED) changes.push(`${ruleChanges.length - CHANGES_LISTED} more`);
  const rules = changes.length === 0 ? 'the default rules' : `changed rules: ${listed(changes)}`;
  return lines(
    `${bold(titleOf(title, mode))}, from ${rules}`,
    dim(`Study ${study}, seed ${seed}: ${counted(gamesPlayed, noun)} in ${duration(seconds)}.`),
  );
}
