import type { VNode } from 'preact';
import { ownCategories } from '../../../../sim/plan/description.js';
import type { Means } from '../../../../sim/reports/figures.js';
import {
  capitalised,
  caveatOf,
  counted,
  lengthUnit,
  meanWithRange,
  type Noun,
  percentWithRange,
  playersInWords,
  rulesInWords,
  whereValued,
} from '../../../../sim/reports/format.js';
import { actionsOf, categoriesOf, type Labelled, scoreLinesOf } from '../../../../sim/reports/headlines.js';
import type { Rate } from '../../../../sim/stats/intervals.js';
import { Bars, meanBar, rateBar } from '../../charts/bars.js';
import type { Columns } from '../../charts/columns.js';
import { Chart, type ChartProps } from '../../charts/drawing.js';
import { Histogram } from '../../charts/lines.js';
import { Headline } from '../../parts/notice.js';
import { changeText } from '../../words.js';
import type { Balance, BalanceProps } from './field.js';
import {
  BySeatChart,
  FlagChart,
  GroupCharts,
  MatchupChart,
  RankingChart,
  SeatChart,
  StatChart,
} from './standing-charts.js';

const CHANGES_LISTED = 6;

/** The whole Balance view but for its filters and footer. An exported report is this too. */
export function BalanceReport(props: BalanceProps): VNode {
  const { balance } = props;
  return (
    <>
      <VerdictHeadline balance={balance} withSeats />
      {balance.games > 0 && (
        <>
          <Tiles balance={balance} />
          <div class="grid">
            {balance.alike ? (
              <SeatChart {...props} />
            ) : (
              <>
                <RankingChart {...props} />
                <StatChart {...props} />
                <MatchupChart {...props} />
              </>
            )}
            <LengthChart {...props} />
            <CategoryCharts {...props} />
            <ScoreLineChart {...props} />
            {!balance.alike && <SeatChart {...props} />}
            <BySeatChart {...props} />
            <FlagChart {...props} />
            <GroupCharts {...props} />
            <ActionCharts {...props} />
          </div>
        </>
      )}
    </>
  );
}

/** Which games a page is about. */
export function topicOf(balance: Balance): string {
  const { description, filter } = balance;
  const topic = [
    description.title,
    balance.mode,
    balance.seats.length > 2 && `${balance.seats.length} seats`,
    counted(balance.games, description.noun),
    filter.strategy && `entrants playing ${filter.strategy}`,
    filter.opponent && `against ${filter.opponent}`,
  ];
  return topic.filter(Boolean).join(' · ');
}

/** What those games show. */
export function VerdictHeadline({ balance, withSeats }: { balance: Balance; withSeats: boolean }): VNode {
  const { verdict } = balance;
  return (
    <Headline topic={topicOf(balance)} title={verdict.balance} warnings={balance.warnings}>
      <p>
        {withSeats && verdict.seats} {setting(balance)}
      </p>
      {balance.repeats && <p>{balance.repeats}</p>}
    </Headline>
  );
}

export function RunFooter({ balance: { run, seed, description } }: { balance: Balance }): VNode {
  return (
    <footer>
      Run {run}, seed {seed}. Whiskers, bands, ranges and ± are 95% intervals, unless a chart says otherwise.{' '}
      {description.credit && `${description.credit}.`}
    </footer>
  );
}

/** Who played, under what rules, and whose numbers those are. */
export function setting({ entrants, against, ruleChanges, description }: Balance): string {
  const rivals = against.filter(({ games }) => games > 0);
  const rules = rulesInWords(ruleChanges.map(changeText), CHANGES_LISTED);
  return `Played by ${playersInWords(entrants, rivals)}, under ${rules}. ${caveatOf(description) ?? ''}`;
}

function Tiles({ balance }: { balance: Balance }): VNode {
  const { description, draws, unfinished, measures, fieldMeasures, against } = balance;
  const rate = (label: string, each: Rate): string[] => [label, ...percentWithRange(each.rate, each).split(' ')];
  const means = (described: typeof description.measures, all: Means, per: string): string[][] =>
    described
      .filter(({ kind }) => kind === 'number')
      .map(({ name, label }) => {
        const [mean, half] = meanWithRange(all[name]).split(' ± ');
        return [label, mean, `${half === undefined ? '' : `± ${half} `}per ${per}${whereValued(all[name])}`];
      });
  const tiles = [
    rate('Draws', draws),
    ...(unfinished.count > 0 ? [rate('Unfinished', unfinished)] : []),
    ...means(description.measures, measures, description.noun[0]),
    ...means(description.seatMeasures, fieldMeasures, against.length > 0 ? 'side of the field' : 'side'),
  ];
  return (
    <dl class="tiles">
      {tiles.map(([label, figure, detail]) => (
        <div key={label + detail}>
          <dt>{label}</dt>
          <dd>
            <strong>{figure}</strong> {detail}
          </dd>
        </div>
      ))}
    </dl>
  );
}

const SCORE_LINES_SHOWN = 10;

/** The columns of a count of games, and of its share of them all. */
const sharesOf = ([, games]: Noun): Columns => ({ count: { heading: capitalised(games) }, rate: { heading: 'Share' } });

function LengthChart({ balance, gamesLink }: BalanceProps): VNode | null {
  const { length, lengths, description, headlines } = balance;
  if (length === null || headlines.length === null || lengths.length === 0) return null;
  const { noun } = description;
  const unit = lengthUnit(description) ?? length.measure;
  const bins = lengths.map((bin) => {
    const { from, to } = bin;
    const span = to === from + 1 ? `${from}` : `${from} to ${to - 1}`;
    const { tip, href } = rateBar(`${span} ${unit}`, bin, noun, gamesLink({ from, to }));
    return { ...bin, tip, href };
  });
  const [first, last] = [bins[0], bins[bins.length - 1]];
  const tail =
    last.to - last.from > first.to - first.from ? `The last bar holds all from ${last.from} to ${last.to - 1}.` : '';
  return (
    <Chart
      name="lengths"
      topic="Length"
      finding={headlines.length}
      note={`${tail}${gamesLink({}) === undefined ? '' : ` Pick a bar to see its ${noun[1]}.`}`}
      records={lengths.map(({ from, to, ...rate }) => ({ from, below: to, ...rate }))}
      columns={{
        ...sharesOf(noun),
        from: { heading: `${capitalised(unit)}, from` },
        below: { heading: 'Up to but not' },
      }}
    >
      <Histogram bins={bins} axis={capitalised(unit)} share={`Share of ${noun[1]}`} />
    </Chart>
  );
}

/** `having` picks out its games. */
type Share = Labelled<Rate> & { readonly having: readonly string[] };

interface SharesProps extends BalanceProps, Pick<ChartProps, 'name' | 'topic' | 'finding'> {
  readonly shares: readonly Share[];
  /** What the shares are shares of, over their column. */
  readonly heading: string;
  readonly most?: number;
}

function SharesChart({ balance, gamesLink, shares, heading, most, ...chart }: SharesProps): VNode {
  const { noun } = balance.description;
  const bars = shares.slice(0, most).map((each) => rateBar(each.label, each, noun, gamesLink({ having: each.having })));
  return (
    <Chart
      {...chart}
      note={bars.length < shares.length ? `The other ${shares.length - bars.length} are in the table only.` : undefined}
      records={shares.map(({ label, count, of, rate, low, high }) => ({ value: label, count, of, rate, low, high }))}
      columns={{ ...sharesOf(noun), value: { heading } }}
    >
      <Bars bars={bars} axis={`Share of ${noun[1]}`} />
    </Chart>
  );
}

function CategoryCharts(props: BalanceProps): VNode[] {
  const { description, headlines } = props.balance;
  return ownCategories(description).map(({ name, label: topic }) => {
    const shares = categoriesOf(props.balance, name).map((each) => ({ ...each, having: [`${name}=${each.label}`] }));
    const finding = headlines.categories[name];
    return (
      <SharesChart key={name} {...props} name={name} topic={topic} heading={topic} finding={finding} shares={shares} />
    );
  });
}

function ScoreLineChart(props: BalanceProps): VNode | null {
  const [{ scoreLine, measures }, finding] = [props.balance.description, props.balance.headlines.scoreLines];
  if (scoreLine === undefined || finding === null) return null;
  const sides = scoreLine.map((key) => measures.find(({ name }) => name === key)?.label);
  const shares = scoreLinesOf(props.balance).map((each) => ({
    ...each,
    having: scoreLine.map((key, side) => `${key}=${each.line[side]}`),
  }));
  const chart = { name: 'score-lines', topic: `Score lines: ${sides.join(' – ')}`, finding };
  return <SharesChart {...props} {...chart} heading="Score line" shares={shares} most={SCORE_LINES_SHOWN} />;
}

function ActionCharts({ balance }: BalanceProps): (VNode | null)[] {
  const unit = `per side per ${balance.description.noun[0]}`;
  const chart = (name: string, topic: string, against: boolean): VNode | null => {
    const finding = balance.headlines[against ? 'againstActions' : 'actions'];
    if (finding === null) return null;
    const actions = actionsOf(balance, against).sort((a, b) => (b.mean ?? 0) - (a.mean ?? 0));
    const records = actions.map(({ label, ...mean }) => ({ action: label, ...mean }));
    const bars = actions.map((each) => meanBar(each.label, each, unit));
    return (
      <Chart
        name={name}
        topic={topic}
        finding={finding}
        records={records}
        columns={{ mean: { heading: `Times chosen, ${unit}` } }}
      >
        <Bars bars={bars} axis={`Times chosen, ${unit}`} tick={String} />
      </Chart>
    );
  };
  if (balance.against.length === 0) return [chart('actions', 'Actions', false)];
  return [chart('actions', 'Actions of the field', false), chart('opponent-actions', 'Actions of its opponents', true)];
}
