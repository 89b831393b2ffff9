import type { VNode } from 'preact';
import { counted, percent, percentRange } from '../../../../sim/reports/format.js';
import {
  type ByPlayers,
  type CountScore,
  edgeText,
  labelsIn,
  notesOnPlayers,
  PLAYERS,
  type PlayerCount,
  scoreIn,
  tablesOf,
} from '../../../../sim/studies/sweep/by-players.js';
import { gridOf, Table, TableCard } from '../../parts/table.js';

/** A sweep's table of entrant by player count. */
export function ByPlayersCard({ table }: { table: ByPlayers }): VNode {
  const { key, rows, counts } = table;
  const records = counts.flatMap(({ seats, value, even, scores }) =>
    scores.map(({ label, score, low, high, games, fromEven }) => ({
      ...(key !== null && { [`at ${key}`]: value }),
      players: seats,
      [rows === 'seats' ? 'seat' : 'entrant']: label,
      score,
      low,
      high,
      games,
      even,
      fromEven: fromEven?.difference ?? null,
      beyondNoise: fromEven?.significant ?? null,
    })),
  );
  const topic = `${rows === 'seats' ? 'Seat' : 'Entrant'} by player count`;
  return (
    <TableCard name="by-players" topic={topic} grid={gridOf(records)} class="wide stack">
      {tablesOf(table).map(([setting, own]) => (
        <CountTable key={setting} setting={setting} counts={own} />
      ))}
      <p class="hint">{notesOnPlayers(table).join(' ')}</p>
    </TableCard>
  );
}

function CountTable({ setting, counts }: { setting: string; counts: readonly PlayerCount[] }): VNode {
  const evens = counts.some(({ even }) => even !== null)
    ? [['An even share', ...counts.map(({ even }) => percent(even))]]
    : [];
  const rows = labelsIn(counts).map((label) => [
    label,
    ...counts.map((count) => <ScoreCell key={count.seats} figure={scoreIn(count, label)} />),
  ]);
  const head = [setting || 'Score', ...counts.map(({ seats }) => counted(seats, PLAYERS))];
  return <Table head={head} rows={[...evens, ...rows]} figures={(column) => column > 0} />;
}

function ScoreCell({ figure }: { figure: CountScore | undefined }): VNode {
  if (figure === undefined) return <>·</>;
  const { score, fromEven } = figure;
  const text = `${percent(score)}${fromEven === null ? '' : ` (${edgeText(fromEven)})`}`;
  return (
    <span title={`95% interval: ${percentRange(figure)}`}>
      {fromEven?.significant ? <strong>{text}</strong> : text}
    </span>
  );
}
