import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { groupBy } from '../../../../sim/base/key-paths.js';
import type { AssertionResult } from '../../../../sim/check/result.js';
import { describeAssertion } from '../../../../sim/check/wording.js';
import { byScore, capitalised, counted, percent } from '../../../../sim/reports/format.js';
import type { Study } from '../../../../sim/studies/study.js';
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
import { type Bar, Bars, scoreBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { percentTick } from '../../charts/style.js';
import { href } from '../../location.js';
import { Button } from '../../parts/fields.js';
import { ChosenRun } from '../../parts/run-menu.js';
import { download, Table } from '../../parts/table.js';
import { valueText } from '../../words.js';
import { assertionBar, MOST_BARS } from '../checks.js';
import { useRulesLink } from './rules-link.js';

type Props = { readonly study: Study<TuneResult> };
type Pair = readonly [before: AssertionResult | undefined, after: AssertionResult];

/** Rates share an axis. Means have units of their own, so they share one only where their limits are the same. */
const axisOf = ([, { unit, min, max }]: Pair): string => (unit === 'rate' ? 'rates' : `means-${min}-${max}`);

type Field = Pick<Measured, 'entrants'>;
type FieldChange = {
  readonly before: Field;
  readonly after: Field;
  readonly seats: number;
  readonly oneOfSeveral: boolean;
};

export function TuneFigures({ study }: Props): VNode {
  const { before, after, seats } = study;
  const fields: FieldChange[] = after.bySeats?.map((table, place) => ({
    before: before.bySeats?.[place] ?? before,
    after: table,
    seats: table.seats,
    oneOfSeveral: true,
  })) ?? [{ before, after, seats, oneOfSeveral: false }];
  return (
    <div class="grid">
      <Changes study={study} />
      {fields.map(
        (field) => field.after.entrants.length > 1 && <Scores key={field.seats} {...field} noun={study.noun} />,
      )}
      {[...groupBy(sideBySide(study), axisOf)].map(([axis, pairs]) => (
        <Targets key={axis} name={axis} pairs={pairs} />
      ))}
    </div>
  );
}

function Changes({ study }: Props): VNode {
  const { changes, overlay, game, noun } = study;
  const chosen = useContext(ChosenRun);
  const rulesLink = useRulesLink(study);
  const set = changes.flatMap(({ key, to, isParameter }) => (isParameter ? [] : `${key}=${JSON.stringify(to)}`));
  const authors = changes.filter(({ origin }) => origin === 'stated').length;
  const rows = changes.map(({ key, from, to, origin }) => [key, valueText(from), valueText(to), WHOSE[origin]]);
  return (
    <section class="card stack">
      <span class="topic">{changesHeading(study)}</span>
      <h2>
        {changes.length === 0
          ? 'No value changes'
          : changes.length === 1
            ? `One value changes, and it is ${WHOSE[changes[0].origin]}`
            : `${changes.length} values change, ${authors || 'none'} of them the author's`}
      </h2>
      {rows.length > 0 && (
        <Table head={['Key', 'From', 'To', 'The old value is']} rows={rows} figures={(at) => at === 1 || at === 2} />
      )}
      <p class="hint">{searchInWords(study, noun)}</p>
      {study.better && study.strategies && <p>The tuned strategy is {study.strategies.join(' and ')}.</p>}
      <div class="controls">
        {set.length > 0 && (
          <a class={study.better === false ? 'button' : 'button primary'} href={rulesLink(set)}>
            Open in Rules
          </a>
        )}
        {changes.length > 0 && (
          <a class="button" href={href('/', { study: study.study, run: chosen?.run })}>
            Play them in a new run
          </a>
        )}
        {overlay !== null && (
          <Button text="Download the rules file" onClick={() => download(`${game}-tuned.yaml`, overlay)} />
        )}
      </div>
      {study.outcome !== 'met' && (
        <p class="hint">To come nearer, ask again with more that may change, or with wider ranges.</p>
      )}
    </section>
  );
}

function Scores({ before, after, seats, oneOfSeveral, noun }: FieldChange & Pick<Study, 'noun'>): VNode {
  const earlier = new Map(before.entrants.map(({ label, score }) => [label, score]));
  const ranked = byScore(after.entrants);
  const span = ({ entrants }: Field): string => {
    const scores = entrants.map(({ score }) => score);
    return `${percent(Math.min(...scores))} to ${percent(Math.max(...scores))}`;
  };
  const bars = ranked.slice(0, MOST_BARS).map((side): Bar => {
    const mark = earlier.get(side.label);
    const was = mark === undefined ? '' : `\nBefore: ${percent(mark)}`;
    return { ...scoreBar(side.label, side, noun, undefined, was), mark };
  });
  return (
    <Chart
      name={oneOfSeveral ? `scores-${seats}-seats` : 'scores'}
      size={bars.length > 8 ? 'tall' : undefined}
      topic={oneOfSeveral ? `The field, with ${counted(seats, ['seat', 'seats'])}` : 'The field'}
      finding={`Scores run from ${span(after)}, where they ran from ${span(before)}`}
      note="Bars are under the new rules, with 95% intervals. Diamonds are under the old."
      records={ranked.map((entrant) => ({ ...entrant, before: earlier.get(entrant.label) ?? null }))}
      columns={{ score: { heading: 'Under the new rules' }, before: { heading: 'Under the old', unit: 'share' } }}
    >
      <Bars bars={bars} axis="Score" baseline={seats > 1 ? 1 / seats : 0} />
    </Chart>
  );
}

function barOf([before, after]: Pair): Bar {
  const { verdict } = after;
  const { figure, now, interval, allowed } = describeAssertion(after);
  const was = before === undefined ? '' : `${describeAssertion(before).now} → `;
  const tip = `${figure}\n${was}${now}\nInterval ${interval}; allowed ${allowed}\n${capitalised(MARKS[verdict])}`;
  return { ...assertionBar(after, now, tip), mark: before?.value };
}

function Targets({ name, pairs }: { name: string; pairs: readonly Pair[] }): VNode {
  const order = worstFirst(pairs.map(([, after]) => after));
  const [{ unit, verdict }] = order;
  const { figure, now, allowed } = describeAssertion(order[0]);
  const worst = `${figure} is ${now}, against ${allowed}: ${MARKS[verdict]}`;
  const figures = { unit: unit === 'rate' ? 'share' : 'number' } as const;
  const allMet = verdict === 'pass' && pairs.length > 1;
  return (
    <Chart
      name={name}
      size={pairs.length > 8 ? 'tall' : undefined}
      topic="Targets"
      finding={
        allMet ? `${pairs.length === 2 ? 'Both' : `All ${pairs.length}`} figures are on target` : capitalised(worst)
      }
      note="A target is met if its whole whisker is in the shaded range. Diamonds are under the old rules."
      records={pairs.map(([before, { figure, value, low, high, min, max, verdict }]) => {
        return { figure, before: before?.value ?? null, after: value, low, high, min, max, verdict };
      })}
      columns={{ before: figures, after: figures, min: figures, max: figures }}
    >
      <Bars
        bars={pairs.filter(([, after]) => order.indexOf(after) < MOST_BARS).map(barOf)}
        axis={unit === 'rate' ? 'Score, share or gap' : 'Mean'}
        tick={unit === 'rate' ? percentTick : String}
      />
    </Chart>
  );
}
