// One matchup, from one side: its odds and its perfect play. It needs no solution of the whole field.
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { mayMeet } from '../../../../sim/plan/unique-traits.js';
import { listed, strategiesAmong } from '../../../../sim/reports/format.js';
import type { ExactOdds, PlayedOdds, ScoredOdds } from '../../../../sim/runs/exact-odds.js';
import { href, setParam } from '../../location.js';
import { Select } from '../../parts/fields.js';
import { Loaded, Notice } from '../../parts/notice.js';
import { gridOf, Table, TableCard } from '../../parts/table.js';
import { scoreOver } from '../../words.js';
import type { Balance } from '../balance/field.js';
import { PolicyCard } from './policy.js';
import { type Solved, solvedIn, useSolving } from './solving.js';
import { exactly, reversed } from './words.js';

type Side = Balance['entrants'][number];

interface PairProps {
  readonly balance: Balance;
  readonly entrant: Side;
  /** Absent in a game for one. */
  readonly opponent: Side | undefined;
}

/** Those whom a side can meet. */
function rivalsOf(side: Side, { entrants, against, description }: Balance): Side[] {
  const others = against.length === 0 || against.includes(side) ? entrants : against;
  const meets = (other: Side): boolean =>
    mayMeet({ ...side, against: false }, { ...other, against: false }, description.unique);
  return others.filter((other) => other !== side && meets(other));
}

interface MatchupProps {
  readonly balance: Balance;
  readonly query: URLSearchParams;
  readonly seats: number;
  /** The solution of the whole field, if there is one. */
  readonly whole: Solved | undefined;
  /** Whether the run has only this matchup, so that solving the one is solving the other. */
  readonly only: boolean;
}

export function Matchup({ balance, query, seats, whole, only }: MatchupProps): VNode {
  const controls = useRef<HTMLElement>(null);
  const asked = [query.get('entrant'), query.get('opponent')];
  useEffect(() => {
    if (query.has('entrant')) controls.current?.scrollIntoView({ block: 'start' });
  }, asked);
  const sides = [...balance.entrants, ...balance.against];
  const entrant = sides.find(({ label }) => label === asked[0]) ?? sides[0];
  const rivals = seats === 1 ? [] : rivalsOf(entrant, balance);
  const opponent = rivals.find(({ label }) => label === asked[1]) ?? rivals.at(0);
  const missing = asked.filter((label) => label !== null && !sides.some((side) => side.label === label));
  const select = (key: string, label: string, side: Side, choices: readonly Side[]): VNode => (
    <Select
      label={label}
      value={side.label}
      choices={choices.map((each) => each.label)}
      // The other list keeps what it shows; picking the opponent as the entrant swaps the two.
      onChange={(picked) =>
        setParam(key, {
          entrant: entrant.label,
          opponent: picked === opponent?.label ? entrant.label : opponent?.label,
        })(picked)
      }
    />
  );
  const pair = { balance, entrant, opponent };
  return (
    <section ref={controls} class="stack matchup" aria-label="One matchup">
      <div class="controls">
        {select('entrant', 'Odds and perfect play for', entrant, sides)}
        {opponent && select('opponent', 'Against', opponent, rivals)}
      </div>
      {missing.length > 0 && <Notice kind="warning">{listed(missing as string[])} did not play in this run.</Notice>}
      {only ? (
        whole && <PairReport {...pair} solved={whole} />
      ) : (
        <Pair key={[entrant.label, opponent?.label].sort().join('\n')} {...pair} whole={whole} />
      )}
    </section>
  );
}

const chartIn = ({ charts }: ExactOdds, { entrant, opponent }: PairProps) =>
  charts.find((each) => each.entrant === entrant.label && each.opponent === (opponent?.label ?? null));

/** The whole field's solution has every pair's odds, but the chart of only the first. */
function Pair({ whole, ...pair }: PairProps & Pick<MatchupProps, 'whole'>): VNode {
  const labels = [pair.entrant, pair.opponent ?? []].flat().map(({ label }) => label);
  const { known, control } = useSolving(pair.balance.run, labels);
  return (
    <Loaded from={known}>
      {(data) => {
        const alone = solvedIn(data, pair.balance);
        const found = [whole, alone].filter((each) => each !== undefined);
        const solved = found.find(({ asPlayed }) => asPlayed) ?? found.at(0);
        const charted = found.find(({ odds }) => chartIn(odds, pair) !== undefined);
        const whatLacks = (): string | undefined => {
          if (solved === undefined) return 'One matchup is solved much sooner than a whole field.';
          if (!charted && !alone && solved.odds.charts.length > 0)
            return 'Its chart of perfect play is still to be drawn.';
          if (!solved.asPlayed && data.inexact.length === 0)
            return 'Its odds with this run’s strategies are still to be solved.';
          return undefined;
        };
        const lacks = whatLacks();
        return (
          <>
            {solved && <PairReport {...pair} solved={solved} charted={charted} />}
            {lacks && (
              <div class="card welcome unsolved">
                <p class="muted">{lacks}</p>
                {control('Solve this matchup')}
              </div>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function PairReport({
  solved,
  charted = solved,
  ...pair
}: PairProps & { solved: Solved; charted?: Solved | undefined }): VNode {
  const chart = chartIn(charted.odds, pair);
  return (
    <>
      <PairOdds {...pair} solved={solved} />
      {chart && <PolicyCard chart={chart} />}
    </>
  );
}

function PairOdds({ balance, entrant, opponent, solved }: PairProps & { solved: Solved }): VNode | null {
  const [own, other] = [entrant.label, opponent?.label ?? null];
  const matchup = solved.odds.matchups.find(({ a, b }) => (a === own && b === other) || (a === other && b === own));
  if (matchup === undefined) return null;
  const isFirst = matchup.a === own;
  const strategies = strategiesAmong([entrant, opponent ?? []].flat());
  const seats = isFirst ? matchup.bySeat : matchup.bySeat.toReversed();
  /** Overall, and then in each seat if the seat matters. */
  const rowsFor = (play: string, oddsOf: (odds: PlayedOdds) => ScoredOdds | null) => {
    const [overall, ...bySeat] = [matchup, ...seats].flatMap((each) => {
      const odds = oddsOf(each);
      if (odds === null) return [];
      const { score, win, draw, loss } = isFirst ? odds : reversed(odds);
      return { score, win, draw, loss };
    });
    const seatMatters = new Set(bySeat.map(({ score }) => exactly(score))).size > 1;
    const seatRows = bySeat.map((odds, seat) => ({ play: `${play}, in seat ${seat}`, ...odds }));
    return overall === undefined ? [] : [{ play, ...overall }, ...(seatMatters ? seatRows : [])];
  };
  const perfect = rowsFor('Perfect play', (odds) => odds.perfect);
  const isOtherwise = solved.asPlayed && strategies.some((strategy) => strategy !== 'optimal');
  const played = isOtherwise ? rowsFor(`As played (${strategies.join(' v ')})`, (odds) => odds) : [];
  const records = [...played, ...perfect];
  // Players who are alike score alike, so it is the seat that is news.
  const lead = balance.alike && [played, perfect].every(({ length }) => length !== 1) ? 1 : 0;
  const scores = [
    ...played.slice(lead, lead + 1).map(({ score }) => `${exactly(score)} as played`),
    ...perfect.slice(lead, lead + 1).map(({ score }) => `${exactly(score)} under perfect play`),
  ].join(', and ');
  const against = other === null ? '' : `, against ${other}`;
  const simulated = balance.matchups.find((each) => each.entrant === own && each.opponent === other);
  const { run, description } = balance;
  return (
    <TableCard name="matchup-odds" topic="Exact odds of one matchup" grid={gridOf(records)}>
      <h2>{lead === 1 ? `The first seat scores ${scores}` : `${own} scores ${scores}${against}`}</h2>
      <Table
        head={['Play', 'Score', 'Wins', 'Draws', 'Losses']}
        rows={records.map(({ play, ...odds }) => [play, ...Object.values(odds).map(exactly)])}
        figures={(column) => column > 0}
      />
      {simulated !== undefined && simulated.games > 0 && (
        <p class="hint">
          In the run it scored {scoreOver(simulated, description.noun)}.{' '}
          <a href={href('/replay', { run, entrant: own, opponent: other })}>Replay those {description.noun[1]}</a>
        </p>
      )}
    </TableCard>
  );
}
