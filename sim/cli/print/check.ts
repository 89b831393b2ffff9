import type { CheckResult, ScenarioResult } from '../../analysis/check/result.js';
import type { UpdateResult } from '../../analysis/check/update.js';
import { headline, smallPrint } from '../../analysis/check/wording.js';
import { listed } from '../../analysis/format.js';
import { withCommas } from '../../plan/numbers.js';
import { causes, caveats, commands, concernGrids, type Grid, overview, unlisted } from './check-parts.js';
import { bold, dim, lines, paragraphs, section, table, yellow } from './style.js';

const laidOut = ({ align, head, rows }: Grid): string => table(align, head, rows);
const warned = (warnings: readonly string[]): string => lines(...warnings.map((each) => yellow(`Warning: ${each}`)));

/** The verdict comes last, where the end of a CI log shows it. */
export function printCheck(result: CheckResult): string {
  return paragraphs(
    laidOut(overview(result)),
    ...result.scenarios.filter(({ verdict }) => verdict !== 'pass').map(details),
    warned(result.warnings),
    lines(...[...caveats(result), smallPrint(result)].map(dim)),
    bold(headline(result)),
  );
}

function details(scenario: ScenarioResult): string | undefined {
  const body = paragraphs(
    lines(...scenario.problems.map(yellow)),
    ...concernGrids(scenario).map(laidOut),
    lines(...unlisted(scenario), ...causes(scenario)),
    table('ll', undefined, commands(scenario)),
  );
  return section(`${scenario.name}: ${scenario.verdict}`, body);
}

export function printUpdate({ baseline, scenarios, kept, overridden, warnings }: UpdateResult): string {
  const rows = scenarios.map(({ name, games, figures }) => [name, withCommas(games), withCommas(figures)]);
  const next = overridden ? 'Before you commit it, make the same change on disk, or update again.' : 'Commit it.';
  return paragraphs(
    table('lrr', ['Scenario', 'Games', 'Figures'], rows),
    warned(warnings),
    lines(kept.length > 0 ? `Kept as they were: ${listed(kept)}.` : '', bold(`Wrote ${baseline}. ${next}`)),
  );
}
