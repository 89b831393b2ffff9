import type { VNode } from 'preact';
import { orNothing } from '../../../../sim/base/errors.js';
import { parseGameNumber, withCommas } from '../../../../sim/base/numbers.js';
import { lengthUnit } from '../../../../sim/reports/format.js';
import type { FoundGame } from '../../../../sim/reports/games-sql.js';
import { namesIn } from '../../../../sim/reports/shown-names.js';
import { useData, type ViewProps } from '../../api.js';
import { changed } from '../../location.js';
import { Loaded } from '../../parts/notice.js';
import { Filters, type GamesProps, SELECTION } from './filters.js';
import { FROM_THE_TOP, Story } from './story.js';

const WITHOUT_A_WINNER = { decided: 'No single winner', drawn: 'Drawn', unfinished: 'Unfinished' };

export function ReplayView({ query, run }: ViewProps): VNode {
  const plan = useData('plan', { run });
  return (
    <Loaded from={plan}>
      {(data) =>
        !plan.busy && (
          <>
            <Filters query={query} run={run} plan={data} />
            <Games query={query} run={run} plan={data} />
          </>
        )
      }
    </Loaded>
  );
}

/**
 * Typed into the address as it is printed, `game=#1,338` leaves the number after the `#`, where a browser keeps it
 * apart.
 */
function askedGame(query: URLSearchParams): string | number | undefined {
  const typed = query.get('game') === '' ? location.hash.split('&')[0] : query.get('game');
  return typed ? (orNothing(() => parseGameNumber('game', typed)) ?? typed) : undefined;
}

function Games({ query, run, plan }: GamesProps): VNode {
  const { noun, fixedSeats, secrets } = plan.description;
  const start = query.get('start');
  const selection = Object.fromEntries(SELECTION.map((key) => [key, query.getAll(key)]));
  const found = useData('games', { run, start, ...selection });
  const game = askedGame(query) ?? (found.busy ? undefined : found.data?.games[0]?.game);
  const inner = query.get('inner') ?? '';
  const told = { seat: secrets ? query.get('seat') : null, boards: /^\d{1,6}$/.test(inner) ? inner : 'own' };
  const replay = useData('replay', game === undefined ? null : { run, game, ...told });
  const unit = lengthUnit(plan.description);
  const names = namesIn(plan);
  const nameOf = (label: string): string => names[plan.entrants.findIndex((entrant) => entrant.label === label)];
  const outcome = ({ winner, entrants, outcome: ending }: FoundGame): string => {
    if (winner === null && plan.seats === 1 && ending === 'decided') return `${nameOf(entrants[0])} lost`;
    if (winner === null) return WITHOUT_A_WINNER[ending];
    // Where the sides are unlike, the field's is the one that is followed. The other may be only a strategy's name.
    return fixedSeats && winner !== entrants[0] ? `${nameOf(entrants[0])} lost` : `${nameOf(winner)} won`;
  };
  const lineup = (sides: readonly string[]): string =>
    sides.length <= 2 ? sides.map(nameOf).join(' v ') : `${sides.length} in play`;
  const page = (first: number | undefined): string => changed({ run, start: first, game: undefined, ...FROM_THE_TOP });
  return (
    <div class="split list-beside replay">
      <section class="card">
        <span class="topic">{noun[1]}</span>
        <Loaded from={found}>
          {({ games, next }) => (
            <>
              {games.length === 0 && <p class="muted">No {noun[0]} of this run fits.</p>}
              <ol class="found">
                {games.map((each) => (
                  <li key={each.game}>
                    <a
                      href={changed({ run, game: each.game, ...FROM_THE_TOP })}
                      aria-current={`${each.game}` === `${game}` ? 'true' : undefined}
                    >
                      <strong>#{withCommas(each.game)}</strong> {outcome(each)}
                      <small>
                        {lineup(each.entrants)}
                        {each.length !== null && ` · ${each.length} ${unit}`}
                      </small>
                    </a>
                  </li>
                ))}
              </ol>
              <div class="controls">
                {start !== null && <a href={page(undefined)}>← First</a>}
                {next !== null && <a href={page(next)}>More →</a>}
              </div>
            </>
          )}
        </Loaded>
      </section>
      <Loaded from={replay}>
        {(data) => <Story key={`${data.run} ${data.game} ${data.seenBy}`} replay={data} plan={plan} query={query} />}
      </Loaded>
    </div>
  );
}
