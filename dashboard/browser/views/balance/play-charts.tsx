import type { VNode } from 'preact';
import type { Means } from '../../../../sim/analysis/figures.js';
import { listed, meanWithRange, percent } from '../../../../sim/analysis/format.js';
import { ownCategories } from '../../../../sim/plan/description.js';
import type { Rate } from '../../../../sim/stats/intervals.js';
import { Bars, meanBar, rateBar } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { Histogram } from '../../charts/histogram.js';
import { sentenceCase } from '../../words.js';
import type { BalanceProps } from './field.js';

const SCORE_LINES_SHOWN = 10;

export function LengthChart({ balance: { length, lengths, description }, gamesLink }: BalanceProps): VNode | null {
  if (length === null || lengths.length === 0) return null;
  const { noun, measures } = description;
  const unit = measures.find(({ name }) => name === length.measure)?.label.toLowerCase() ?? length.measure;
  const bins = lengths.map((bin) => {
    const { from, to } = bin;
    const span = to === from + 1 ? `${from}` : `${from} to ${to - 1}`;
    const { tip, href } = rateBar(`${span} ${unit}`, bin, noun, gamesLink({ from, to }));
    return { ...bin, tip, href };
  });
  const [first, last] = [bins[0], bins[bins.length - 1]];
  const tail =
    last.to - last.from > first.to - first.from ? `The last bar holds all from ${last.from} to ${last.to - 1}.` : '';
  const finding =
    length.p5 === length.p95
      ? `${bins.length === 1 ? `All ${noun[1]}` : `At least nine ${noun[1]} in ten`} last exactly ${length.median} ${unit}`
      : `Nine ${noun[1]} in ten last ${length.p5} to ${length.p95} ${unit}; the median is ${length.median}`;
  return (
    <Chart
      name="lengths"
      topic="Length"
      finding={finding}
      note={`${tail}${gamesLink({}) === undefined ? '' : ` Pick a bar to see its ${noun[1]}.`}`}
      records={lengths.map(({ from, to, ...rate }) => ({ from, below: to, ...rate }))}
    >
      <Histogram bins={bins} axis={sentenceCase(unit)} share={`Share of ${noun[1]}`} />
    </Chart>
  );
}

interface Share {
  readonly label: string;
  readonly rate: Rate;
  /** What picks out its games. */
  readonly having: readonly string[];
}

function SharesChart(
  props: BalanceProps & { name: string; topic: string; shares: readonly Share[]; most?: number },
): VNode {
  const { balance, gamesLink, name, topic, shares, most } = props;
  const { noun } = balance.description;
  const [commonest] = shares.toSorted((a, b) => b.rate.count - a.rate.count);
  const bars = shares
    .slice(0, most)
    .map(({ label, rate, having }) => rateBar(label, rate, noun, gamesLink({ having })));
  return (
    <Chart
      name={name}
      topic={topic}
      finding={`The commonest is “${commonest.label}”, in ${percent(commonest.rate.rate)} of ${noun[1]}`}
      note={bars.length < shares.length ? `The other ${shares.length - bars.length} are in the table only.` : undefined}
      records={shares.map(({ label, rate }) => ({ value: label, ...rate }))}
    >
      <Bars bars={bars} axis={`Share of ${noun[1]}`} />
    </Chart>
  );
}

/** Categories that never came up are left out. */
export function CategoryCharts(props: BalanceProps): VNode[] {
  const { description, shares } = props.balance;
  return ownCategories(description).map(({ name, label: topic }) => {
    const seen = Object.entries(shares[name]).filter(([, { count }]) => count > 0);
    const each = seen.map(([label, rate]) => ({ label, rate, having: [`${name}=${label}`] }));
    return <SharesChart key={name} {...props} name={name} topic={topic} shares={each} />;
  });
}

export function ScoreLineChart(props: BalanceProps): VNode | null {
  const { scoreLine, measures } = props.balance.description;
  if (scoreLine === undefined) return null;
  const sides = scoreLine.map((key) => measures.find(({ name }) => name === key)?.label);
  const shares = props.balance.scoreLines.map(({ line, ...rate }) => ({
    label: line.join('–'),
    rate,
    having: scoreLine.map((key, side) => `${key}=${line[side]}`),
  }));
  return (
    <SharesChart
      {...props}
      name="score-lines"
      topic={`Score lines: ${sides.join(' – ')}`}
      shares={shares}
      most={SCORE_LINES_SHOWN}
    />
  );
}

export function ActionCharts({ balance }: BalanceProps): (VNode | null)[] {
  const { description, fieldMeasures, againstMeasures, against } = balance;
  const unit = `per side per ${description.noun[0]}`;
  const chart = (name: string, topic: string, own: Means, others: Means): VNode | null => {
    const uses = (means: Means, action: string): number => means[action]?.mean ?? 0;
    const actions = description.seatMeasures
      // Where the seats are unlike, one side's actions are not open to the other.
      .filter(
        (each) =>
          each.kind === 'action' &&
          (!description.fixedSeats || uses(own, each.name) > 0 || uses(others, each.name) === 0),
      )
      .sort((a, b) => uses(own, b.name) - uses(own, a.name));
    if (actions.length === 0 || uses(own, actions[0].name) === 0) return null;
    const never = actions.filter((each) => uses(own, each.name) === 0).map(({ label }) => `“${label}”`);
    const unused = never.length === 0 ? '' : `; nobody chose ${listed(never)}`;
    return (
      <Chart
        name={name}
        topic={topic}
        finding={`“${actions[0].label}” is chosen most, ${meanWithRange(own[actions[0].name])} times a ${description.noun[0]}${unused}`}
        records={actions.map((each) => ({ action: each.label, ...own[each.name] }))}
      >
        <Bars
          bars={actions.map((each) => meanBar(each.label, own[each.name], unit))}
          axis={`Times chosen, ${unit}`}
          tick={String}
        />
      </Chart>
    );
  };
  if (against.length === 0) return [chart('actions', 'Actions', fieldMeasures, {})];
  return [
    chart('actions', 'Actions of the field', fieldMeasures, againstMeasures),
    chart('opponent-actions', 'Actions of its opponents', againstMeasures, fieldMeasures),
  ];
}
