import type { VNode } from 'preact';
import type { Standing } from '../../../../sim/reports/figures.js';
import { capitalised, listed, percent, percentWithRange } from '../../../../sim/reports/format.js';
import { flagsOf, groupsOf, type Labelled, usualScore } from '../../../../sim/reports/headlines.js';
import { buildBeside, withBuild, withValueNames } from '../../../../sim/reports/shown-names.js';
import { Bars, scoreBar } from '../../charts/bars.js';
import { Chart, type ChartProps } from '../../charts/drawing.js';
import { Heatmap } from '../../charts/heatmap.js';
import { fitsTriangle, StatPanels, StatTriangle } from '../../charts/stat-map.js';
import { RESULTS_NOUN, scoreOver } from '../../words.js';
import type { Balance } from './field.js';
import {
  type BalanceProps,
  bothEnds,
  evenShare,
  leftOut,
  opponentsOf,
  ranked,
  standingColumns,
  standingRecord,
} from './field.js';

const NAMES_LISTED = 4;
/** Longer builds are left to the tooltip. */
const LONGEST_INLINE_BUILD = 16;
/** A short ranking spreads its rows towards the height of the chart beside it. */
const RANKING_HEIGHT = 400;

/** The axis reaches at least five points either side of even, so that a small difference looks small. */
export function scoreAxis(even: number | undefined): { axis: string; baseline: number | undefined; reach: number[] } {
  if (even === undefined) return { axis: 'Score', baseline: undefined, reach: [] };
  return { axis: `Score (even is ${percent(even)})`, baseline: even, reach: [Math.max(0, even - 0.05), even + 0.05] };
}

export function scoreRange(best: readonly Standing[]): string {
  const [first, last] = [best[0], best[best.length - 1]];
  if (best.length === 1) return `The score is ${percentWithRange(first.score, first)}`;
  return `Scores run from ${percent(last.score)} to ${percent(first.score)}`;
}

export function RankingChart({ balance, gamesLink }: BalanceProps): VNode {
  const { description } = balance;
  const { noun } = description;
  const field = ranked(balance.entrants);
  const rivals = balance.against.filter(({ games }) => games > 0).map(({ label }) => label);
  const others = rivals.length > NAMES_LISTED ? `${rivals.length} opponents` : listed(rivals);
  const bars = bothEnds(field).map((entrant) => ({
    ...scoreBar(withBuild(entrant, description), entrant, noun, gamesLink({ entrant: entrant.label })),
    label:
      buildBeside(entrant, description).length > LONGEST_INLINE_BUILD ? entrant.label : withBuild(entrant, description),
  }));
  const met = new Set(balance.matchups.map(({ opponent }) => opponent));
  const amongItself = field.some(({ label }) => met.has(label));
  const among = rivals.length === 0 ? 'the rest of the field' : amongItself ? `each other and ${others}` : others;
  const records = field.map((each) => ({
    entrant: each.label,
    build: withValueNames(each.build),
    strategy: each.strategy,
    ...standingRecord(each),
  }));
  return (
    <Chart
      name="ranking"
      topic="Ranking"
      finding={scoreRange(field)}
      note={`${balance.seats.length > 1 ? `${balance.together ? 'With' : 'Against'} ${among}. ` : ''}A win is 1, and a draw is shared.${leftOut(field)}`}
      records={records}
      columns={{
        ...standingColumns(field, noun),
        strategy: { last: true },
        build: { last: true, hidden: field.every(({ label, build }) => label.includes(build)) },
      }}
    >
      <Bars bars={bars} height={RANKING_HEIGHT} {...scoreAxis(evenShare(balance))} />
    </Chart>
  );
}

export function StatChart({ balance, gamesLink }: BalanceProps): VNode | null {
  const { statMap, description } = balance;
  if (statMap === null) return null;
  const stats = description.stats.map(({ key }) => key);
  const spots = statMap.spreads.map((spread) => {
    const build = description.stats
      .map(({ short }, stat) => `${short}${Number(spread.stats[stat].toFixed(1))}`)
      .join(' ');
    const names = spread.entrants.filter((label) => label !== build);
    const lines = [build, listed(names), `Scores ${scoreOver(spread, RESULTS_NOUN)}`];
    const href = spread.entrants.length === 1 ? gamesLink({ entrant: spread.entrants[0] }) : undefined;
    return { ...spread, tip: lines.filter(Boolean).join('\n'), href };
  });
  const triangle = fitsTriangle(spots);
  const StatMap = triangle ? StatTriangle : StatPanels;
  const reading = triangle
    ? 'The nearer a corner, the more points in that stat.'
    : 'A dot is one spread; a team has the mean of its members. Builds differ in other stats too.';
  // A stat may be called "score" or "draws", which are taken.
  const statKey = (key: string): string =>
    key === 'entrants' || key in standingRecord(spots[0]) ? `${key} (stat)` : key;
  const records = spots.map((spot) => ({
    entrants: spot.entrants.join('; '),
    ...Object.fromEntries(stats.map((key, stat) => [statKey(key), spot.stats[stat]])),
    ...standingRecord(spot),
  }));
  return (
    <Chart
      name="stat-spreads"
      topic="Stat spreads"
      finding={statMap.finding}
      note={`${reading} Entrants with the same stats are pooled.`}
      records={records}
      columns={{
        ...standingColumns(spots, RESULTS_NOUN),
        ...Object.fromEntries(stats.map((key) => [statKey(key), { heading: capitalised(key), unit: 'number' }])),
        low: { bounds: 'score' },
      }}
    >
      <StatMap spots={spots} stats={stats} even={evenShare(balance)} />
    </Chart>
  );
}

export function MatchupChart({ balance, gamesLink }: BalanceProps): VNode | null {
  const { matchups, matchupFinding, seats, description } = balance;
  const opponents = opponentsOf(balance);
  // Against a lone opponent, or in a crowd that always plays together, the matchups only repeat the ranking.
  const alwaysTogether = seats.length > 2 && seats.length === balance.entrants.length + balance.against.length;
  if (matchupFinding === null || opponents.length < 2 || alwaysTogether) return null;
  const field = ranked(balance.entrants).map(({ label }) => label);
  const reading = seats.length > 2 ? `in the ${description.noun[1]} where it met the column` : 'against the column';
  const click = gamesLink({}) === undefined ? '' : ` Pick a cell to see its ${description.noun[1]}.`;
  return (
    <Chart
      name="matchups"
      topic="Matchups"
      finding={matchupFinding}
      note={`The row's score ${reading}, in %.${click}${leftOut(field)}`}
      records={matchups.map((each) => ({ entrant: each.entrant, opponent: each.opponent, ...standingRecord(each) }))}
      columns={standingColumns(matchups, description.noun)}
      size={opponents.length > 16 ? 'wide' : field.length > 10 ? 'tall' : undefined}
    >
      <Heatmap
        matchups={matchups}
        rows={bothEnds(field)}
        columns={bothEnds(opponents)}
        centre={evenShare(balance) ?? 0.5}
        describe={(each) => `Scores ${scoreOver(each, description.noun)}`}
        link={({ entrant, opponent }) => gamesLink({ entrant, opponent })}
      />
    </Chart>
  );
}

interface StandingsProps extends Pick<ChartProps, 'name' | 'topic' | 'finding'> {
  readonly balance: Balance;
  /** What the standings are of, over their column. */
  readonly heading: string;
  readonly standings: readonly Labelled<Standing>[];
}

function StandingsChart({ balance, standings, heading, ...chart }: StandingsProps): VNode {
  const bars = standings.map((each) => scoreBar(each.label, each, RESULTS_NOUN));
  return (
    <Chart
      {...chart}
      records={standings.map((each) => ({ group: each.label, ...standingRecord(each) }))}
      columns={{ ...standingColumns(standings, RESULTS_NOUN), group: { heading } }}
    >
      <Bars bars={bars} {...scoreAxis(evenShare(balance))} />
    </Chart>
  );
}

export function SeatChart({ balance }: BalanceProps): VNode | null {
  const { verdict, seats } = balance;
  if (verdict.seats === null) return null;
  const standings = seats.map((standing, seat) => ({ label: `Seat ${seat}`, ...standing }));
  return (
    <StandingsChart
      name="seats"
      topic="Seats"
      heading="Seat"
      finding={verdict.seats}
      balance={balance}
      standings={standings}
    />
  );
}

export function BySeatChart({ balance }: BalanceProps): VNode | null {
  const { bySeat, seats } = balance;
  if (bySeat === null) return null;
  const [finding, ...rest] = bySeat.sentences;
  const named = bySeat.effects.map(({ entrant }) => entrant);
  const rows = [...new Set([...named, ...bySeat.entrants.map(({ label }) => label)])];
  const cells = bySeat.entrants.flatMap(({ label, seats: standings }) =>
    standings.map((standing, seat) => ({ entrant: label, seat, ...standingRecord(standing) })),
  );
  return (
    <Chart
      name="entrant-by-seat"
      topic="Entrant by seat"
      finding={finding}
      note={`The row's score in each seat, in %.${leftOut(rows)}`}
      records={cells}
      columns={standingColumns(cells, RESULTS_NOUN)}
    >
      {rest.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      <Heatmap
        matchups={cells.map((cell) => ({ ...cell, opponent: `${cell.seat}` }))}
        rows={bothEnds(rows)}
        columns={seats.map((_, seat) => `${seat}`)}
        across={{ axis: 'Seat', joiner: 'in seat' }}
        centre={evenShare(balance) ?? 0.5}
        describe={(each) => `Scores ${scoreOver(each, RESULTS_NOUN)}`}
        link={() => undefined}
      />
    </Chart>
  );
}

export function FlagChart({ balance }: Pick<BalanceProps, 'balance'>): VNode | null {
  if (balance.headlines.flags === null) return null;
  const [flags, usual] = [flagsOf(balance), usualScore(balance)];
  const bars = flags.map((each) =>
    scoreBar(each.label, each, RESULTS_NOUN, undefined, `\nTrue for ${percent(each.share)} of sides`),
  );
  return (
    <Chart
      name="flags"
      topic="Score when a flag is true"
      finding={balance.headlines.flags}
      note="A flag may go with winning and not cause it: stronger sides can have it more often."
      records={flags.map((each) => ({ flag: each.label, howOftenTrue: each.share, ...standingRecord(each) }))}
      columns={{
        ...standingColumns(flags, RESULTS_NOUN),
        howOftenTrue: { unit: 'share' },
        score: { heading: 'Score when true' },
      }}
    >
      <Bars bars={bars} {...scoreAxis(usual)} axis={`Score when true (usually ${percent(usual)})`} />
    </Chart>
  );
}

export function GroupCharts({ balance }: BalanceProps): VNode[] {
  return Object.entries(balance.headlines.groups).map(([key, finding]) => (
    <StandingsChart
      key={key}
      name={`by-${key}`}
      topic={`Score by ${key}`}
      heading={capitalised(key)}
      finding={finding}
      balance={balance}
      standings={groupsOf(balance, key)}
    />
  ));
}
