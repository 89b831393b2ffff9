import type { VNode } from 'preact';
import { percent, percentWithRange } from '../../../../sim/analysis/format.js';
import type { Odds } from '../../../../sim/analysis/titles/odds.js';
import type { TitleFigures, TitlesFigures } from '../../../../sim/analysis/titles/title-tally.js';
import {
  afterRound,
  firstRoundShown,
  holdersOf,
  isEverAtStake,
  largestMove,
  leadFor,
  likeliest,
  type NamedOdds,
  NOBODY,
  roundTick,
  sidesOf,
  vacancyOf,
} from '../../../../sim/analysis/titles/wording.js';
import type { GameDescription } from '../../../../sim/plan/description.js';
import type { Rate } from '../../../../sim/stats/intervals.js';
import { Bars, rateBar } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { type Line, Lines } from '../../charts/lines.js';
import { MOST_SERIES, type Series, seriesAt } from '../../charts/series.js';
import { COLOUR } from '../../charts/style.js';
import { sentenceCase } from '../../words.js';

const MOST_BARS = 12;

export interface TitleProps {
  readonly title: TitleFigures;
  readonly titles: TitlesFigures;
  readonly description: GameDescription;
}

/** A rate's own figures, without whatever else its object holds. */
export function rateRecord({ rate, low, high, count, of }: Rate): Rate {
  return { rate, low, high, count, of };
}

/** Members or teams, then builds: but no chart that would only repeat another. */
export function HolderCharts(props: TitleProps): VNode {
  const { title, description } = props;
  const holders = holdersOf(title);
  const builds = title.builds.map((each) => ({ ...each, label: `${each.build} ×${each.holders}` }));
  return (
    <>
      {holders.length > 0 && <OddsChart {...props} name="holders" all={holders} />}
      {builds.length > 1 && builds.length < title.holders.length && (
        <OddsChart
          {...props}
          name="builds"
          all={likeliest(builds)}
          note={`A common build has more chances: × gives how many the field has. Titles per ${description.memberNoun} are the fair comparison.`}
        />
      )}
    </>
  );
}

export function OddsChart(props: TitleProps & { name: string; all: readonly NamedOdds[]; note?: string }): VNode {
  const { title, titles, description, name, all } = props;
  const vacancy = [vacancyOf(title, description) ?? []].flat().filter(({ count }) => count > 0);
  const notes = [
    props.note,
    all.some(({ of }) => of < titles.campaigns) &&
      `Each chance is out of the ${description.noun[1]} that its holder was in.`,
    all.length > MOST_BARS && `The other ${all.length - MOST_BARS} are in the table only.`,
  ];
  const bar = (odds: NamedOdds): ReturnType<typeof rateBar> => rateBar(odds.label, odds, description.noun);
  return (
    <Chart
      name={`title-${name}`}
      topic={`${title.name} · ${name}`}
      finding={leadFor(all)}
      note={notes.filter(Boolean).join(' ')}
      records={[...all, ...vacancy].map((each) => ({ holder: each.label, ...rateRecord(each), share: each.share }))}
    >
      <Bars
        bars={[
          ...all.slice(0, MOST_BARS).map(bar),
          ...vacancy.map((each) => ({ ...bar(each), colour: COLOUR.neutral })),
        ]}
        axis="Chance of holding it at the end"
        height={220}
      />
    </Chart>
  );
}

function RoundLines(
  props: TitleProps & { all: readonly (readonly [Series, readonly Rate[]])[]; share: string },
): VNode {
  const lines = props.all.map(
    ([series, rates]): Line => ({
      ...series,
      points: rates
        .map((each, at) => ({
          ...each,
          at,
          tip: `${series.label}\n${percentWithRange(each.rate, each)} ${afterRound(props.titles, at)}`,
        }))
        .slice(firstRoundShown(props.title)),
    }),
  );
  const axis = `After ${props.titles.roundNoun[0]}`;
  return <Lines lines={lines} axis={axis} share={props.share} tick={(at) => roundTick(props.titles, at)} />;
}

export function RoundChart(props: TitleProps): VNode {
  const { title, titles } = props;
  const sides = sidesOf(title);
  const vacancy = [vacancyOf(title, props.description) ?? []]
    .flat()
    .filter(({ byRound }) => byRound.slice(firstRoundShown(title)).some(({ count }) => count > 0));
  const line = (series: Series, { byRound }: Odds): [Series, readonly Rate[]] => [series, byRound];
  const drawn = [
    ...sides.slice(0, MOST_SERIES).map((side, place) => line(seriesAt(place, side.label), side)),
    ...vacancy.map((odds) => line({ label: NOBODY, sign: '○', colour: COLOUR.muted }, odds)),
  ];
  return (
    <Chart
      name="title-rounds"
      topic={`${title.name} · ${titles.roundNoun[0]} by ${titles.roundNoun[0]}`}
      finding={largestMove(title, sides.slice(0, MOST_SERIES), titles)}
      note={
        sides.length > MOST_SERIES
          ? `This is of the ${MOST_SERIES} likeliest. The other ${sides.length - MOST_SERIES} are in the table only.`
          : undefined
      }
      records={[...sides, ...vacancy].flatMap(({ label, byRound }) =>
        byRound.map((each, round) => ({ holder: label, round, ...rateRecord(each) })),
      )}
    >
      <RoundLines {...props} all={drawn} share="Chance of holding it" />
    </Chart>
  );
}

export function EarlyLeadChart(props: TitleProps): VNode | null {
  const { title } = props;
  if (!isEverAtStake(title)) return null;
  const first = title.heldAtEnd.findIndex(({ of }) => of > 0);
  const early = title.heldAtEnd[first];
  return (
    <Chart
      name="early-lead"
      topic={`${title.name} · an early lead`}
      finding={sentenceCase(
        `whoever has it ${afterRound(props.titles, first)} has it at the end ${percent(early.rate)} of the time`,
      )}
      note="That includes losing it and winning it back."
      records={title.heldAtEnd.map((each, round) => ({ round, ...rateRecord(each) }))}
    >
      <RoundLines
        {...props}
        all={[[seriesAt(0, 'The holder then has it at the end'), title.heldAtEnd]]}
        share="Chance that the holder then has it at the end"
      />
    </Chart>
  );
}
