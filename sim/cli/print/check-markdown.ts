import type { CheckResult, ScenarioResult } from '../../analysis/check/result.js';
import { headline, smallPrint } from '../../analysis/check/wording.js';
import { causes, caveats, commands, concernGrids, type Grid, overview, unlisted } from './check-parts.js';
import { lines, paragraphs } from './style.js';

/** For a pull request, or GitHub's step summary. */
export function checkMarkdown(result: CheckResult): string {
  const markdown = paragraphs(
    `## ${plain(headline(result))}`,
    grid(overview(result)),
    ...result.scenarios.filter(({ verdict }) => verdict !== 'pass').map(details),
    ...result.warnings.map((warning) => `**Warning:** ${plain(warning)}`),
    plain([smallPrint(result), ...caveats(result)].join(' ')),
  );
  return `${markdown}\n`;
}

function details(scenario: ScenarioResult): string {
  return paragraphs(
    `### ${plain(scenario.name)}: ${scenario.verdict}`,
    ...scenario.problems.map(plain),
    ...concernGrids(scenario).map(grid),
    ...[...unlisted(scenario), ...causes(scenario)].map(plain),
    // Indented rather than fenced, so that nothing in a command can end the block.
    ...commands(scenario).map(([purpose, command]) => `${purpose}:\n\n${command.replace(/^/gm, '    ')}`),
  );
}

function grid({ align, head, rows }: Grid): string {
  const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = [...align].map((letter) => (letter === 'r' ? '---:' : '---'));
  return lines(row(head), row(rule), ...rows.map((cells) => row(cells.map(plain))));
}

/** Names come from users, and must not turn into markup. */
function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').replace(/[\\`*_[\]<>|&~#$@]/g, '\\$&');
}
