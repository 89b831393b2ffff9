import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { counted, percent } from '../../../../sim/reports/format.js';
import type { Study } from '../../../../sim/studies/study.js';
import {
  adaptedInWords,
  MARKS,
  marksOf,
  methodOf,
  type PriceChart,
  points,
  shownOf,
  type Worths,
  worthText,
} from '../../../../sim/studies/worth/result.js';
import { Bars } from '../../charts/bars.js';
import type { Columns } from '../../charts/columns.js';
import { Chart, Drawing, TARGETS } from '../../charts/drawing.js';
import { AXIS, COLOUR, DOT, FRAME, pointsTick, SHARE_AXIS } from '../../charts/style.js';
import { href } from '../../location.js';
import { ChosenRun } from '../../parts/run-menu.js';
import { gridOf, Table, TableCard } from '../../parts/table.js';
import type { FiguresProps } from './page.js';

type Props = { readonly study: Study<Worths> };

export function WorthFigures({ study }: FiguresProps<Worths>): VNode {
  return (
    <div class="grid">
      <div class="stack">
        <Findings study={study} />
        {study.prices.map((chart) => (
          <Prices key={chart.key} chart={chart} />
        ))}
      </div>
      <WorthBars study={study} />
      <Uses study={study} />
    </div>
  );
}

function Findings({ study }: Props): VNode {
  const { findings, options, game, mode, players, exact } = study;
  const chosen = useContext(ChosenRun);
  // The chosen run stays in the address from view to view, so it may be of another game.
  const run = chosen?.game === game && chosen.mode === mode ? chosen : undefined;
  const from = run ? { run: run.run } : { game, mode };
  return (
    <section class="card stack" data-chart="findings">
      <span class="topic">Findings</span>
      <h2>
        {findings.length === 0
          ? 'No option stands out'
          : counted(findings.length, ['thing to look at', 'things to look at'])}
      </h2>
      {findings.map(({ sentence, fix }) => (
        <div key={sentence} class="with-step">
          <p>{sentence}</p>
          <a class="button" href={href('/studies', { kind: 'tune', ...from, ...fix })}>
            Try a fix
          </a>
        </div>
      ))}
      {options.flatMap(adaptedInWords).map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {findings.length > 0 && (
        <p class="hint">
          A fix starts from {run ? `the run “${run.name ?? run.run}”` : 'the game’s default rules'}, with limits and
          ranges of ours that you can change.
        </p>
      )}
      {findings.length > 0 && !exact && (
        <div class="with-step">
          <p class="hint">
            These are for play by {players}. A better player may value the options otherwise.
            {!run && ' To check under learned play, choose a run of this game.'}
          </p>
          {run && (
            <a class="button" href={href('/training', from)}>
              Check under learned play
            </a>
          )}
        </div>
      )}
    </section>
  );
}

/** A few options spread towards the height of the findings beside them. */
const BARS_HEIGHT = 480;

function WorthBars({ study }: Props): VNode {
  const shown = shownOf(study);
  const bars = shown.map((option) => {
    const marks = marksOf(study, option.label);
    return {
      ...option,
      value: option.worth,
      text: points(option.worth),
      tip: `${option.label}\n${worthText(option)}${marks && `\n${marks}`}`,
      colour: option.low <= 0 && option.high >= 0 ? COLOUR.neutral : undefined,
    };
  });
  const hidden = study.options.length - shown.length;
  return (
    <Chart
      name="worth"
      topic="Worth"
      finding="The score that a side loses without each option"
      note={[...methodOf(study, study.noun).slice(0, 2), hidden > 0 ? `The table has ${hidden} more.` : ''].join(' ')}
      records={study.options.map(({ label, worth, low, high }) => ({ option: label, worth, low, high }))}
    >
      <Bars bars={bars} height={BARS_HEIGHT} axis="Worth, in points of score" reach={[-0.02, 0.05]} tick={pointsTick} />
    </Chart>
  );
}

const PRICE_COLUMNS: Columns = {
  label: { heading: 'Option' },
  cost: { unit: 'exact' },
  usual: { heading: 'Usual for its cost', unit: 'points' },
  off: { heading: 'Off the line' },
};

function Prices({ chart: { key, options } }: { chart: PriceChart }): VNode {
  const dots = options.map((option) => ({
    ...option,
    tip: `${option.label}, cost ${option.cost}\n${worthText(option)}${option.off === null ? '' : `\n${MARKS[option.off]}`}`,
    colour: option.off === null ? COLOUR.neutral : option.off === 'underpriced' ? COLOUR.above : COLOUR.below,
  }));
  const off = dots.filter((dot) => dot.off !== null);
  const costs = [...new Set(options.map(({ cost }) => cost))];
  const middle = (costs[0] + costs[costs.length - 1]) / 2;
  const place = { x: 'cost', y: 'worth' };
  const named = (side: 1 | -1): Plot.Markish =>
    Plot.text(
      off.filter(({ cost }) => cost <= middle === side > 0),
      { ...place, text: 'label', dx: 9 * side, textAnchor: side > 0 ? 'start' : 'end', className: 'labels' },
    );
  const draw = (width: number): Plot.PlotOptions => ({
    ...FRAME,
    x: { ...AXIS, label: 'Cost', inset: 14, ticks: costs.length < width / 40 ? costs : width / 60, tickFormat: String },
    y: { ...SHARE_AXIS, label: 'Worth, in points', tickFormat: pointsTick, insetTop: 6, insetBottom: 6 },
    marks: [
      Plot.ruleY([0], { stroke: COLOUR.muted }),
      Plot.line(dots, { x: 'cost', y: 'usual', stroke: COLOUR.muted, strokeDasharray: '4 3' }),
      Plot.ruleX(dots, { x: 'cost', y1: 'low', y2: 'high' }),
      Plot.dot(dots, { ...place, ...DOT, fill: 'colour' }),
      named(1),
      named(-1),
      Plot.dot(dots, { ...place, r: 7, fill: 'transparent', ...TARGETS }),
    ],
  });
  return (
    <Chart
      name="worth-by-cost"
      topic={`Worth against ${key}`}
      finding={
        off.length === 0 ? 'None is clearly off the line' : `${counted(off.length, ['is', 'are'])} well off the line`
      }
      note="The dashed line is the usual worth for a cost. Whiskers are 95% intervals."
      records={options}
      columns={PRICE_COLUMNS}
    >
      <Drawing draw={draw} />
    </Chart>
  );
}

function Uses({ study }: Props): VNode {
  const records = study.options.map(({ label, worth, offered, taken, underBan }) => ({
    option: label,
    worth,
    offered: offered.rate,
    taken: taken.rate,
    instead: underBan?.instead ?? '',
    finding: marksOf(study, label),
  }));
  const rows = records.map((each) => [
    each.option,
    points(each.worth),
    percent(each.offered, 0),
    percent(each.taken, 0),
    each.instead,
  ]);
  return (
    <TableCard name="option-use" class="wide" topic="How they are used" grid={gridOf(records)}>
      <Table
        head={['Option', 'Worth', 'On offer', 'Taken', 'Instead']}
        rows={rows}
        figures={(at) => at > 0 && at < 4}
      />
      <p class="hint">{methodOf(study, study.noun)[2]}</p>
    </TableCard>
  );
}
