import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Concern, ConcernChart } from '../../../../sim/reports/attention/concern.js';
import { barText, numberText } from '../../../../sim/reports/attention/wording.js';
import { percent } from '../../../../sim/reports/format.js';
import { type Bar, Bars } from '../../charts/bars.js';
import { COLOUR, percentTick, pointsTick } from '../../charts/style.js';
import { Button } from '../../parts/fields.js';
import { CsvButton, gridOf, RecordTable } from '../../parts/table.js';
import { scoreAxis } from '../balance/standing-charts.js';
import { type FindingsProps, possible, StepLink } from './steps.js';

/** A few bars spread out, towards the height of the words beside them. */
const CHART_HEIGHT = 110;

const UNITS = {
  share: { text: (value: number) => percent(value), tick: percentTick },
  points: { text: (value: number) => (100 * value).toFixed(1), tick: pointsTick },
  number: { text: numberText, tick: String },
};

interface ConcernProps extends FindingsProps {
  readonly concern: Concern;
  /** From 1. */
  readonly rank: number;
  /** Of any words that the page uses here for the first time. */
  readonly meanings: string;
}

export function ConcernCard({ concern, rank, meanings, ...props }: ConcernProps): VNode {
  const { kind, headline, sentences, note, chart } = concern;
  const steps = possible(concern.steps, props);
  const fix = steps.find((step) => step.kind === 'tune' || step.kind === 'rules');
  return (
    <li class="card concern" data-concern={kind}>
      <div class="stack">
        <h2 data-rank={rank}>{headline}</h2>
        <WithFigures text={sentences.join(' ')} />
        <p class="hint">
          {meanings} {note}
        </p>
        {steps.length > 0 && (
          <div class="steps">
            {steps.map((step) => (
              <StepLink key={step.kind} {...props} concern={kind} step={step} primary={step === fix} />
            ))}
          </div>
        )}
        {fix && <p class="hint">{`${fix.text}: ${fix.detail[0].toLowerCase()}${fix.detail.slice(1)}.`}</p>}
      </div>
      <Evidence name={`concern-${kind}`} chart={chart} />
    </li>
  );
}

/** The figures that have intervals stand out. */
function WithFigures({ text }: { text: string }): VNode {
  const parts = text.split(/([\d.]+(?:%| points(?: of score)?| times as large)? \([−\d][\d.%–− to]*\))/);
  return <p>{parts.map((part, place) => (place % 2 === 0 ? part : <Figure key={place} text={part} />))}</p>;
}

function Figure({ text }: { text: string }): VNode {
  const [figure, interval] = text.split(/(?=\()/);
  return (
    <strong>
      {figure}
      <span class="interval">{interval}</span>
    </strong>
  );
}

function Evidence({ name, chart }: { name: string; chart: ConcernChart }): VNode {
  const [asTable, setAsTable] = useState(false);
  const { of, measure, unit, leftOut } = chart;
  const records = chart.bars.map(({ marked: _marked, ...bar }) => bar);
  const columns = {
    name: { heading: of },
    value: { heading: measure, unit },
    ...(unit === 'points' && { low: { heading: 'Range' } }),
  };
  return (
    <figure data-chart={name}>
      <header>
        <span class="topic">{leftOut > 0 ? `${of}: both ends, without the ${leftOut} between` : of}</span>
        <Button text="Table" class="quiet" aria-pressed={asTable} onClick={() => setAsTable(!asTable)} />
        <CsvButton name={name} grid={gridOf(records)} />
      </header>
      {asTable ? <RecordTable records={records} columns={columns} /> : <EvidenceBars {...chart} />}
    </figure>
  );
}

/** Only the bars that the concern is about have a colour. */
function EvidenceBars({ bars, measure, unit, even }: ConcernChart): VNode {
  const ends = bars.filter(({ marked }) => marked).map(({ value }) => value);
  const middle = unit === 'share' && ends.length === 2 ? (ends[0] + ends[1]) / 2 : (even ?? Infinity);
  const drawn = bars.map(({ name, marked, ...figure }): Bar => {
    const colour = !marked ? COLOUR.neutral : figure.value > middle ? COLOUR.above : COLOUR.below;
    return {
      label: name,
      ...figure,
      text: UNITS[unit].text(figure.value),
      tip: `${name}\n${barText(figure, unit)}`,
      colour,
    };
  });
  const aroundEven = unit === 'share' && even !== null;
  const axis = aroundEven ? { ...scoreAxis(even), axis: `${measure} (even is ${percent(even)})` } : { axis: measure };
  return <Bars bars={drawn} height={CHART_HEIGHT} tick={UNITS[unit].tick} {...axis} />;
}
