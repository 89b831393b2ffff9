import type { VNode } from 'preact';
import { withCommas } from '../../../../sim/base/numbers.js';
import { counted } from '../../../../sim/reports/format.js';
import { extentNote } from '../../../../sim/runs/run-extent.js';
import type { SoundRun, ViewProps } from '../../api.js';
import { href } from '../../location.js';
import { Table } from '../../parts/table.js';
import { dateAndTime } from '../../words.js';

export function RunList({ runs, games }: Pick<ViewProps, 'runs' | 'games'>): VNode {
  const twoLines = (first: string | VNode, second: string): VNode => (
    <>
      {first}
      <small>{second}</small>
    </>
  );
  const row = (each: SoundRun): VNode[] => [
    twoLines(<a href={href('/findings', { run: each.run })}>{each.name ?? each.run}</a>, dateAndTime(each.created)),
    twoLines(
      `${games.find(({ name }) => name === each.game)?.title ?? each.game} ${each.mode}`,
      `${counted(each.entrants, ['entrant', 'entrants'])} · ${each.strategies.join(', ')}`,
    ),
    twoLines(each.ruleChanges === 0 ? 'Default' : `${each.ruleChanges} changed`, `seed ${each.seed}`),
    twoLines(withCommas(each.games), extentNote(each)),
  ];
  return (
    <section class="card run-list">
      <h1>Runs</h1>
      <Table head={['Run', 'Game', 'Rules', 'Games']} rows={runs.map(row)} figures={(column) => column === 3} />
    </section>
  );
}
