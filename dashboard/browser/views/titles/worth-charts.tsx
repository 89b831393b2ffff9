import type { VNode } from 'preact';
import { counted, meanWithRange, percent, percentWithRange } from '../../../../sim/analysis/format.js';
import type { Haul } from '../../../../sim/analysis/titles/collectors.js';
import { isEverAtStake, sidesOf } from '../../../../sim/analysis/titles/wording.js';
import { withCommas } from '../../../../sim/plan/numbers.js';
import type { Mean } from '../../../../sim/stats/intervals.js';
import { type Bar, Bars, meanBar } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { Lines } from '../../charts/lines.js';
import { seriesAt } from '../../charts/series.js';
import { COLOUR } from '../../charts/style.js';
import { sentenceCase } from '../../words.js';
import { bothEnds, leftOut } from '../balance/field.js';
import type { TitleProps } from './odds-charts.js';

export function ReignChart({ title, titles: { roundNoun }, description }: TitleProps): VNode | null {
  const { survival, median, mean, count, running } = title.reigns;
  if (!isEverAtStake(title)) return null;
  const longest = counted(survival[survival.length - 1].rounds, roundNoun);
  const points = survival.map((each) => ({
    ...each,
    at: each.rounds,
    tip: `More than ${counted(each.rounds, roundNoun)}\n${percentWithRange(each.rate, each)} of reigns`,
  }));
  return (
    <Chart
      name="reigns"
      topic={`${title.name} · reigns`}
      finding={
        median === null
          ? `Most reigns last more than ${longest}`
          : `At least half of all reigns are over within ${counted(median, roundNoun)}`
      }
      note={`The mean is ${meanWithRange(mean)} ${roundNoun[1]}, with longer reigns counted as ${longest}. Of ${withCommas(count)} reigns, ${withCommas(running)} were running at the end, and count for as long as they were seen. It changes hands ${meanWithRange(title.changes)} times per ${description.noun[0]}.`}
      records={survival.map(({ rounds, rate, low, high, atRisk, ended }) => ({
        rounds,
        rate,
        low,
        high,
        atRisk,
        ended,
      }))}
    >
      <Lines
        lines={[{ ...seriesAt(0, 'Reigns'), points }]}
        axis={sentenceCase(roundNoun[1])}
        share="Reigns that last longer"
      />
    </Chart>
  );
}

const hundredfold = (share: number | null): number | null => (share === null ? null : 100 * share);
const inPoints = ({ mean, low, high }: Mean): string =>
  `${meanWithRange({ mean: hundredfold(mean), low: hundredfold(low), high: hundredfold(high) })} points`;

function shareBar(label: string, { mean, low, high }: Mean, colour?: string): Bar {
  const text = percent(mean);
  const tip = `${label}\n${low === null || high === null ? text : percentWithRange(mean, { low, high })}`;
  return { label, value: mean, low, high, text, tip, colour };
}

export function HeadStartChart({ title: { name, start }, description }: TitleProps): VNode | null {
  if (start === null) return null;
  const { worth, sideHoldsAtEnd: kept } = start;
  const bars =
    worth === null
      ? [shareBar('Ends with it', { ...kept, mean: kept.rate })]
      : [
          shareBar('Ends with it, as champion', worth.title.with),
          shareBar('Ends with it, otherwise', worth.title.without, COLOUR.neutral),
          shareBar('Score, as champion', worth.score.with),
          shareBar('Score, otherwise', worth.score.without, COLOUR.neutral),
        ];
  const finding = (): string => {
    if (worth === null) return `The side that starts with it ends with it ${percent(kept.rate)} of the time`;
    const { low, high } = worth.title.gain;
    if (low === null || high === null || (low <= 0 && high >= 0)) {
      return "Starting as champion makes no clear difference to a side's chance of ending with it";
    }
    return `Starting as champion is worth ${inPoints(worth.title.gain)} in a side's chance of ending with it`;
  };
  return (
    <Chart
      name="head-start"
      topic={`${name} · starting as champion`}
      finding={finding()}
      note={
        worth === null
          ? 'No side was seen to start both with it and without it, so there is no gain to measure.'
          : `Each side is compared with itself when it starts without this title, though it may then have another. The gain is ${inPoints(worth.title.gain)} for the title, and ${inPoints(worth.score.gain)} of score in the ${description.noun[0]}.`
      }
      records={bars.map(({ label, value, low, high }) => ({ figure: label, value, low, high }))}
    >
      <Bars bars={bars} axis="Chance, or score" height={220} />
    </Chart>
  );
}

export function CollectorCharts({ titles: { titles, collectors }, description }: TitleProps): VNode {
  const contenders = new Set(titles.flatMap(sidesOf).map(({ label }) => label));
  const sides = collectors.sides
    .filter(({ entrant }) => contenders.has(entrant))
    .map((each) => ({ ...each, label: each.entrant }));
  const builds = collectors.builds.map((each) => ({ ...each, label: each.build }));
  return (
    <>
      {titles.length > 1 && <HaulChart name="sides" topic="Titles per side" hauls={sides} />}
      <HaulChart name="builds" topic={`Titles per ${description.memberNoun}, by build`} hauls={builds} />
    </>
  );
}

function HaulChart(props: { name: string; topic: string; hauls: readonly (Haul & { label: string })[] }): VNode | null {
  const hauls = props.hauls
    .filter(({ entries }) => entries > 0)
    .sort((a, b) => (b.heldAtEnd.mean ?? 0) - (a.heldAtEnd.mean ?? 0));
  if (hauls.length < 2) return null;
  const [best, second] = hauls;
  const clear = (best.heldAtEnd.low ?? 0) > (second.heldAtEnd.high ?? Infinity);
  const most = `${meanWithRange(best.heldAtEnd)} at the end`;
  const bars = bothEnds(hauls).map(({ label, heldAtEnd, won }) =>
    meanBar(label, heldAtEnd, `held at the end\n${meanWithRange(won)} won on the way`),
  );
  return (
    <Chart
      name={`collector-${props.name}`}
      topic={props.topic}
      finding={
        clear
          ? `${best.label} collects the most, with ${most}`
          : `None clearly collects the most: ${best.label} has ${most}, with ${second.label} close`
      }
      note={`Any title that a team holds counts once for its side, and for the build of each in the team.${leftOut(hauls)}`}
      records={hauls.map(({ label, entries, heldAtEnd: held, won }) => ({
        collector: label,
        entries,
        held: held.mean,
        heldLow: held.low,
        heldHigh: held.high,
        won: won.mean,
        wonLow: won.low,
        wonHigh: won.high,
      }))}
    >
      <Bars bars={bars} axis="Titles held at the end" tick={String} height={220} />
    </Chart>
  );
}
