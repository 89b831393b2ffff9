import type { ComponentChildren, VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import { withCommas } from '../../../../sim/base/numbers.js';
import type { GameDescription } from '../../../../sim/plan/description.js';
import { capitalised, counted, meanWithRange, percent, percentWithRange } from '../../../../sim/reports/format.js';
import type { Labelled } from '../../../../sim/reports/headlines.js';
import { withValueNames } from '../../../../sim/reports/shown-names.js';
import type { Haul } from '../../../../sim/reports/titles/advantages.js';
import type { TitleFigures, TitlesFigures } from '../../../../sim/reports/titles/title-tally.js';
import {
  afterRound,
  firstRoundShown,
  type HeldOdds,
  haulsOf,
  holdersOf,
  isEverAtStake,
  largestMove,
  leadFor,
  likeliest,
  meanInPoints,
  NOBODY,
  roundTick,
  sidesOf,
  vacancyOf,
  type Who,
} from '../../../../sim/reports/titles/wording.js';
import type { Mean, Rate } from '../../../../sim/stats/intervals.js';
import { type Bar, Bars, meanBar, rateBar } from '../../charts/bars.js';
import type { Columns } from '../../charts/columns.js';
import { Chart } from '../../charts/drawing.js';
import { Lines } from '../../charts/lines.js';
import { type ChartSeries, COLOUR, MOST_SERIES, seriesAmong } from '../../charts/style.js';
import { bothEnds, leftOut } from '../balance/field.js';

const MOST_BARS = 12;

/** The address of the campaigns in which a title is held so, where there is a server to replay them. */
export type HoldingLink = (title: TitleFigures, who: Who, round: number) => string | undefined;

interface TitleProps {
  readonly link: HoldingLink;
  readonly title: TitleFigures;
  readonly titles: TitlesFigures;
  readonly description: GameDescription;
}

/** A rate's own figures, without whatever else its object holds. */
export function rateRecord({ rate, low, high, count, of }: Rate): Rate {
  return { rate, low, high, count, of };
}

export function rateColumns(chance: string, { noun }: GameDescription): Columns {
  return { rate: { heading: chance }, count: { heading: capitalised(noun[1]) } };
}

/** A figure's link, unless there is nothing behind it. */
function linkOf(
  { link, title, titles }: TitleProps,
  who: Who,
  { count }: Rate,
  round = titles.rounds,
): string | undefined {
  return count > 0 ? link(title, who, round) : undefined;
}

/** A side has one colour and sign for every title. */
const sideSeries = ({ collectors }: TitlesFigures): ((label: string) => ChartSeries) =>
  seriesAmong(collectors.sides.map(({ entrant }) => entrant));

/** What is of no one side must not look like one. */
const plainLine = (label: string): ChartSeries => ({ label, sign: '•', colour: COLOUR.muted });

/** A bar in the colour of its side, whose sign goes before its name. */
const ofSide = (bar: Bar, { sign, colour }: ChartSeries): Bar => ({ ...bar, label: `${sign} ${bar.label}`, colour });

/** Every chart of one title, then any others, then those of all the titles together. */
export function TitleCharts({ children, ...props }: TitleProps & { children: ComponentChildren }): VNode {
  const { sides, builds } = haulsOf(props.titles);
  return (
    <div class="grid">
      <OddsChart {...props} name="sides" all={sidesOf(props.title)} />
      <RoundChart {...props} />
      <HolderCharts {...props} />
      <ReignChart {...props} />
      <EarlyLeadChart {...props} />
      <HeadStartChart {...props} />
      {children}
      <HaulChart name="sides" topic="Titles per side" hauls={sides} seriesOf={sideSeries(props.titles)} />
      <HaulChart name="builds" topic={`Titles per ${props.description.memberNoun}, by build`} hauls={builds} />
    </div>
  );
}

/** Members or teams, then builds: but no chart that would only repeat another. */
function HolderCharts(props: TitleProps): VNode {
  const { title, description } = props;
  const holders = holdersOf(title);
  const builds = title.builds.map((each) => ({
    ...each,
    label: `${withValueNames(each.build)} ×${each.holders}`,
    who: ['build', each.build] as const,
  }));
  const shared = builds.length > 1 && builds.length < title.holders.length;
  const note = `A common build has more chances: × gives how many the field has. Titles per ${description.memberNoun} are the fair comparison.`;
  return (
    <>
      {holders.length > 0 && <OddsChart {...props} name="holders" all={holders} />}
      {shared && <OddsChart {...props} name="builds" all={likeliest(builds)} note={note} />}
    </>
  );
}

function OddsChart(props: TitleProps & { name: string; all: readonly HeldOdds[]; note?: string }): VNode {
  const { title, titles, description, name, all } = props;
  const vacancy = [vacancyOf(title, description) ?? []].flat().filter(({ count }) => count > 0);
  const notes = [
    props.note,
    all.some(({ of }) => of < titles.campaigns) &&
      `Each chance is out of the ${description.noun[1]} that its holder was in.`,
    all.length > MOST_BARS && `The other ${all.length - MOST_BARS} are in the table only.`,
  ];
  const seriesOf = sideSeries(titles);
  const bar = (odds: HeldOdds): Bar => {
    const { label, who } = odds;
    const plain = rateBar(label, odds, description.noun, linkOf(props, who, odds));
    return who[0] === 'side' || who[0] === 'holder' ? ofSide(plain, seriesOf(title.sides[who[1]].entrant)) : plain;
  };
  const bars = [
    ...all.slice(0, MOST_BARS).map(bar),
    ...vacancy.map((each) => ({ ...bar(each), colour: COLOUR.neutral })),
  ];
  return (
    <Chart
      name={`title-${name}`}
      topic={`${title.name} · ${name}`}
      finding={leadFor(all)}
      note={notes.filter(Boolean).join(' ')}
      records={[...all, ...vacancy].map((each) => ({ holder: each.label, ...rateRecord(each), share: each.share }))}
      columns={{ ...rateColumns('Chance', description), share: { heading: `Share of all ${description.noun[1]}` } }}
    >
      <Bars bars={bars} axis="Chance of holding it at the end" height={220} />
    </Chart>
  );
}

type RoundLine = readonly [ChartSeries, readonly Rate[], Who];

function RoundLines(props: TitleProps & { all: readonly RoundLine[]; share: string }): VNode {
  const lines = props.all.map(([series, rates, who]) => {
    const points = rates.map((each, at) => ({
      ...each,
      at,
      href: linkOf(props, who, each, at),
      tip: `${series.label}\n${percentWithRange(each.rate, each)} ${afterRound(props.titles, at)}`,
    }));
    return { ...series, points: points.slice(firstRoundShown(props.title)) };
  });
  const axis = `After ${props.titles.roundNoun[0]}`;
  return <Lines lines={lines} axis={axis} share={props.share} tick={(at) => roundTick(props.titles, at)} />;
}

function roundColumns({ titles, description }: TitleProps, chance: string): Columns {
  return { ...rateColumns(chance, description), round: { heading: `After ${titles.roundNoun[0]}` } };
}

function RoundChart(props: TitleProps): VNode {
  const { title, titles } = props;
  const sides = sidesOf(title);
  const vacancy = [vacancyOf(title, props.description) ?? []]
    .flat()
    .filter(({ byRound }) => byRound.slice(firstRoundShown(title)).some(({ count }) => count > 0));
  const hidden = sides.length - MOST_SERIES;
  const drawn = [
    ...sides
      .slice(0, MOST_SERIES)
      .map(({ label, byRound, who }): RoundLine => [sideSeries(titles)(label), byRound, who]),
    ...vacancy.map(({ byRound, who }): RoundLine => [{ label: NOBODY, sign: '○', colour: COLOUR.muted }, byRound, who]),
  ];
  return (
    <Chart
      name="title-rounds"
      topic={`${title.name} · ${titles.roundNoun[0]} by ${titles.roundNoun[0]}`}
      finding={largestMove(title, sides.slice(0, MOST_SERIES), titles)}
      note={hidden > 0 ? `This is of the ${MOST_SERIES} likeliest. The other ${hidden} are in the table only.` : ''}
      records={[...sides, ...vacancy].flatMap(({ label, byRound }) =>
        byRound.map((each, round) => ({ holder: label, round, ...rateRecord(each) })),
      )}
      columns={roundColumns(props, 'Chance of holding it')}
    >
      <RoundLines {...props} all={drawn} share="Chance of holding it" />
    </Chart>
  );
}

function EarlyLeadChart(props: TitleProps): VNode | null {
  const { title } = props;
  if (!isEverAtStake(title)) return null;
  const first = title.heldAtEnd.findIndex(({ of }) => of > 0);
  const line: RoundLine = [plainLine('The holder then has it at the end'), title.heldAtEnd, ['lastHolder']];
  const early = title.heldAtEnd[first];
  return (
    <Chart
      name="early-lead"
      topic={`${title.name} · an early lead`}
      finding={`Whoever has it ${afterRound(props.titles, first)} has it at the end ${percent(early.rate)} of the time`}
      note="That includes losing it and winning it back."
      records={title.heldAtEnd.map((each, round) => ({ round, ...rateRecord(each) }))}
      columns={roundColumns(props, 'The holder then has it at the end')}
    >
      <RoundLines {...props} all={[line]} share="Chance that the holder then has it at the end" />
    </Chart>
  );
}

function ReignChart({ title, titles: { roundNoun }, description }: TitleProps): VNode | null {
  const { survival, median, mean, count, running } = title.reigns;
  if (!isEverAtStake(title)) return null;
  const longest = counted(survival[survival.length - 1].rounds, roundNoun);
  const finding =
    median === null
      ? `Most reigns last more than ${longest}`
      : `At least half of all reigns are over within ${counted(median, roundNoun)}`;
  const points = survival.map((each) => ({
    ...each,
    at: each.rounds,
    tip: `More than ${counted(each.rounds, roundNoun)}\n${percentWithRange(each.rate, each)} of reigns`,
  }));
  const lines = [{ ...plainLine('Reigns'), points }];
  return (
    <Chart
      name="reigns"
      topic={`${title.name} · reigns`}
      finding={finding}
      note={`The mean is ${meanWithRange(mean)} ${roundNoun[1]}, with longer reigns counted as ${longest}. Of ${withCommas(count)} reigns, ${withCommas(running)} were running at the end, and count for as long as they were seen. It changes hands ${meanWithRange(title.changes)} times per ${description.noun[0]}.`}
      records={survival.map((each) => pick(each, 'rounds', 'rate', 'low', 'high', 'atRisk', 'ended'))}
      columns={{
        rounds: { heading: capitalised(roundNoun[1]) },
        rate: { heading: 'Reigns that last longer' },
        atRisk: { heading: 'Reigns that got this far' },
        ended: { heading: 'Ended here' },
      }}
    >
      <Lines lines={lines} axis={capitalised(roundNoun[1])} share="Reigns that last longer" />
    </Chart>
  );
}

const inPoints = (gain: Mean): string => `${meanInPoints(gain)} points`;

function chanceBar(label: string, { mean, low, high }: Mean, colour?: string): Bar {
  const text = percent(mean);
  const tip = `${label}\n${low === null || high === null ? text : percentWithRange(mean, { low, high })}`;
  return { label, value: mean, low, high, text, tip, colour };
}

function HeadStartChart(props: TitleProps): VNode | null {
  const [{ name, start }, { description }] = [props.title, props];
  if (start === null) return null;
  const { worth, sideHoldsAtEnd: kept } = start;
  const bars =
    worth === null
      ? [{ ...chanceBar('Ends with it', { ...kept, mean: kept.rate }), href: linkOf(props, ['lastSide'], kept, 0) }]
      : [
          chanceBar('Ends with it, as champion', worth.title.with),
          chanceBar('Ends with it, otherwise', worth.title.without, COLOUR.neutral),
          chanceBar('Score, as champion', worth.score.with),
          chanceBar('Score, otherwise', worth.score.without, COLOUR.neutral),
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
      columns={{ value: { heading: 'Chance, or score', unit: 'share' } }}
    >
      <Bars bars={bars} axis="Chance, or score" height={220} />
    </Chart>
  );
}

interface HaulProps {
  readonly name: string;
  readonly topic: string;
  readonly hauls: readonly Labelled<Haul>[];
  /** Only where the collectors are sides. */
  seriesOf?(label: string): ChartSeries;
}

function HaulChart(props: HaulProps): VNode | null {
  const hauls = props.hauls
    .filter(({ entries }) => entries > 0)
    .sort((a, b) => (b.heldAtEnd.mean ?? 0) - (a.heldAtEnd.mean ?? 0));
  if (hauls.length < 2) return null;
  const [best, second] = hauls;
  const clear = (best.heldAtEnd.low ?? 0) > (second.heldAtEnd.high ?? Infinity);
  const most = `${meanWithRange(best.heldAtEnd)} at the end`;
  const bars = bothEnds(hauls).map(({ label, heldAtEnd, won }) => {
    const bar = meanBar(label, heldAtEnd, `held at the end\n${meanWithRange(won)} won on the way`);
    return props.seriesOf ? ofSide(bar, props.seriesOf(label)) : bar;
  });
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
      columns={{
        entries: { heading: 'Times entered' },
        held: { heading: 'Titles held at the end' },
        won: { heading: 'Titles won on the way' },
      }}
    >
      <Bars bars={bars} axis="Titles held at the end" tick={String} height={220} />
    </Chart>
  );
}
