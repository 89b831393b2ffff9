import type { VNode } from 'preact';
import type { AssertionResult } from '../../../../sim/check/result.js';
import { describeAssertion } from '../../../../sim/check/wording.js';
import { counted, percent, percentWithRange } from '../../../../sim/reports/format.js';
import type { Study } from '../../../../sim/studies/study.js';
import { TUNE_COMMAND } from '../../../../sim/studies/tune/command.js';
import {
  changesHeading,
  MARKS,
  type Measured,
  searchInWords,
  sideBySide,
  type TuneResult,
  WHOSE,
  worstFirst,
} from '../../../../sim/studies/tune/result.js';
import { type Bar, Bars } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { COLOUR, percentTick } from '../../charts/style.js';
import { LinesField } from '../../parts/fields.js';
import { download, Table } from '../../parts/table.js';
import { sentenceCase, valueText } from '../../words.js';
import { type FieldsProps, studyPage } from './page.js';

function Fields({ field }: FieldsProps<typeof TUNE_COMMAND>): VNode {
  return (
    <>
      <LinesField
        label="Keys that may vary"
        example="KEY=1..5"
        hint="One a line, with 1..5, a,b,c or ±2. A * stands for any part of a key. The Rules page lists the keys."
        {...field('vary')}
      />
      <LinesField
        label="Targets"
        example={'gap: entrants, max: 10%\nmeasure: draws, max: 5%'}
        hint="One a line, as in a balance check: entrant, opponent, seat, measure, title or gap, with min, max or both."
        {...field('targets')}
      />
    </>
  );
}

export const TUNE_PAGE = studyPage({
  command: TUNE_COMMAND,
  title: 'Tune',
  question: 'What is the least change that would meet my targets?',
  about: 'It searches the keys that you let vary, confirms what it finds on fresh games, and gives you a rules file.',
  games: { label: 'Most games', hint: '300 usual runs' },
  Fields,
  Figures: TuneFigures,
});

type Props = { readonly study: Study<TuneResult> };
type Pair = readonly [before: AssertionResult | undefined, after: AssertionResult];

const MOST_BARS = 40;
const FILL = { pass: COLOUR.above, fail: COLOUR.below, inconclusive: COLOUR.neutral };

/** Rates share an axis. Means have units of their own, so they share one only where their limits are the same. */
const axisOf = ([, { unit, min, max }]: Pair): string => (unit === 'rate' ? 'rates' : `means-${min}-${max}`);

function TuneFigures({ study }: Props): VNode {
  const pairs = sideBySide(study);
  return (
    <div class="grid">
      <Changes study={study} />
      {study.after.entrants.length > 1 && <Scores study={study} />}
      {[...new Set(pairs.map(axisOf))].map((axis) => (
        <Targets key={axis} name={axis} pairs={pairs.filter((pair) => axisOf(pair) === axis)} />
      ))}
    </div>
  );
}

function Changes({ study }: Props): VNode {
  const { changes, overlay, game, noun } = study;
  const authors = changes.filter(({ origin }) => origin === 'stated').length;
  const rows = changes.map(({ key, from, to, origin }) => [key, valueText(from), valueText(to), WHOSE[origin]]);
  return (
    <section class="card stack">
      <span class="topic">{changesHeading(study)}</span>
      <h2>
        {changes.length === 0
          ? 'No value changes'
          : `${counted(changes.length, ['value changes', 'values change'])}, ${authors || 'none'} of them the author's`}
      </h2>
      {rows.length > 0 && (
        <Table head={['Key', 'From', 'To', 'The old value is']} rows={rows} figures={(at) => at === 1 || at === 2} />
      )}
      <p class="hint">{searchInWords(study, noun)}</p>
      {overlay !== null && (
        <p>
          <button type="button" onClick={() => download(`${game}-tuned.yaml`, overlay)}>
            Download the rules file
          </button>
        </p>
      )}
    </section>
  );
}

function Scores({ study: { before, after, noun, seats } }: Props): VNode {
  const earlier = new Map(before.entrants.map(({ label, score }) => [label, score]));
  const ranked = after.entrants.toSorted((a, b) => b.score - a.score);
  const span = ({ entrants }: Measured): string => {
    const scores = entrants.map(({ score }) => score);
    return `${percent(Math.min(...scores))} to ${percent(Math.max(...scores))}`;
  };
  const bars = ranked.slice(0, MOST_BARS).map(({ label, score, games, ...interval }): Bar => {
    const was = earlier.has(label) ? `\nBefore: ${percent(earlier.get(label) ?? null)}` : '';
    const tip = `${label}\nScores ${percentWithRange(score, interval)} over ${counted(games, noun)}${was}`;
    return { label, value: score, ...interval, mark: earlier.get(label), text: percent(score), tip };
  });
  return (
    <Chart
      name="scores"
      size={bars.length > 8 ? 'tall' : undefined}
      topic="The field"
      finding={`Scores run from ${span(after)}, where they ran from ${span(before)}`}
      note="Bars are under the new rules, with 95% intervals. Diamonds are under the old."
      records={ranked.map((entrant) => ({ ...entrant, before: earlier.get(entrant.label) ?? null }))}
    >
      <Bars bars={bars} axis="Score" baseline={seats > 1 ? 1 / seats : 0} />
    </Chart>
  );
}

function barOf([before, after]: Pair): Bar {
  const { value, low, high, min, max, verdict } = after;
  const { figure, now, interval, allowed } = describeAssertion(after);
  const was = before === undefined ? '' : `${describeAssertion(before).now} → `;
  const tip = `${figure}\n${was}${now}\nInterval ${interval}; allowed ${allowed}\n${sentenceCase(MARKS[verdict])}`;
  return {
    label: figure,
    value,
    low,
    high,
    allowed: [min, max],
    mark: before?.value,
    text: now,
    tip,
    colour: FILL[verdict],
  };
}

function Targets({ name, pairs }: { name: string; pairs: readonly Pair[] }): VNode {
  const order = worstFirst(pairs.map(([, after]) => after));
  const [{ unit, verdict }] = order;
  const { figure, now, allowed } = describeAssertion(order[0]);
  const allMet = verdict === 'pass' && pairs.length > 1;
  return (
    <Chart
      name={name}
      size={pairs.length > 8 ? 'tall' : undefined}
      topic="Targets"
      finding={
        allMet
          ? `All ${pairs.length} figures are on target`
          : sentenceCase(`${figure} is ${now}, against ${allowed}: ${MARKS[verdict]}`)
      }
      note="A target is met if its whole whisker is in the shaded range. Diamonds are under the old rules."
      records={pairs.map(([before, { figure, value, low, high, min, max, verdict }]) => {
        return { figure, before: before?.value ?? null, after: value, low, high, min, max, verdict };
      })}
    >
      <Bars
        bars={pairs.filter(([, after]) => order.indexOf(after) < MOST_BARS).map(barOf)}
        axis={unit === 'rate' ? 'Score, share or gap' : 'Mean'}
        tick={unit === 'rate' ? percentTick : String}
      />
    </Chart>
  );
}
