import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { withCommas } from '../../../../sim/base/numbers.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { lengthUnit } from '../../../../sim/reports/format.js';
import type { FoundGame } from '../../../../sim/reports/games-sql.js';
import { namesIn } from '../../../../sim/reports/shown-names.js';
import { useData, type ViewProps } from '../../api.js';
import { changed, navigate } from '../../location.js';
import { RunSelect, Select, TextField } from '../../parts/fields.js';
import { Loaded } from '../../parts/notice.js';
import { Story } from './story.js';

/** The parts of a selection that come from a chart, and have no field of their own here. */
const FROM_CHARTS = ['strategy', 'from', 'to', 'having'];
const SELECTION = ['entrant', 'opponent', 'result', ...FROM_CHARTS];

/** Another game opens at its first line. */
const FROM_THE_TOP = { step: undefined, inner: undefined, innerStep: undefined };

const WITHOUT_A_WINNER = { decided: 'No single winner', drawn: 'Drawn', unfinished: 'Unfinished' };

export function ReplayView({ query, runs, run }: ViewProps): VNode {
  const plan = useData('plan', { run });
  return (
    <>
      <div class="controls">
        <RunSelect runs={runs} value={run} />
        {plan.data && <Filters query={query} run={run} plan={plan.data} />}
      </div>
      <Loaded from={plan}>{(data) => !plan.busy && <Games query={query} run={run} plan={data} />}</Loaded>
    </>
  );
}

type GamesProps = Pick<ViewProps, 'query' | 'run'> & { plan: Plan };

function Filters({ query, run, plan: { entrants, seats, description } }: GamesProps): VNode {
  const [number, setNumber] = useState('');
  const narrow = (params: Record<string, string | undefined>): string =>
    changed({ run, game: undefined, ...FROM_THE_TOP, start: undefined, ...params });
  const select = (key: string, label: string, choices: readonly string[]): VNode => (
    <Select
      label={label}
      value={query.get(key) ?? ''}
      choices={[['', 'Any'], ...choices]}
      onChange={(value) => navigate(narrow({ [key]: value }))}
    />
  );
  const labels = (against: boolean): string[] =>
    namesIn({ entrants, description }).filter((_, place) => entrants[place].against === against);
  const [from, to] = [query.get('from'), query.get('to')];
  const lengths = `${description.length} ${from ?? 0} to ${to === null ? 'any' : Number(to) - 1}`;
  const unfiltered = narrow(Object.fromEntries(FROM_CHARTS.map((key) => [key, undefined])));
  const conditions = [
    ...query.getAll('strategy').map((strategy) => `strategy ${strategy}`),
    ...query.getAll('having').map((text) => text.replace('=', ' ')),
    ...(from === null && to === null ? [] : [lengths]),
  ];
  const open = (event: Event): void => {
    event.preventDefault();
    navigate(changed({ run, game: number, ...FROM_THE_TOP }));
  };
  return (
    <>
      {select('entrant', 'Entrant', labels(false))}
      {seats > 1 && select('opponent', 'Opponent', labels(labels(true).length > 0))}
      {select('result', 'Result', ['win', 'draw', 'loss', 'unfinished'])}
      <form onSubmit={open}>
        <TextField label={`Go to ${description.noun[0]}`} hint="number" value={number} onChange={setNumber} />
      </form>
      {conditions.length > 0 && (
        <a class="chip" href={unfiltered} title="Remove this filter">
          {conditions.join(', ')} ×
        </a>
      )}
    </>
  );
}

function Games({ query, run, plan }: GamesProps): VNode {
  const { noun, fixedSeats } = plan.description;
  const start = query.get('start');
  const selection = Object.fromEntries(SELECTION.map((key) => [key, query.getAll(key)]));
  const found = useData('games', { run, start, ...selection });
  const game = query.get('game') ?? (found.busy ? undefined : found.data?.games[0]?.game);
  const replay = useData('replay', game === undefined ? null : { run, game });
  const unit = lengthUnit(plan.description);
  const names = namesIn(plan);
  const nameOf = (label: string): string => names[plan.entrants.findIndex((entrant) => entrant.label === label)];
  const outcome = ({ winner, entrants, outcome: ending }: FoundGame): string => {
    if (winner === null) return WITHOUT_A_WINNER[ending];
    // Where the sides are unlike, the field's is the one that is followed. The other may be only a strategy's name.
    return fixedSeats && winner !== entrants[0] ? `${nameOf(entrants[0])} lost` : `${nameOf(winner)} won`;
  };
  const lineup = (sides: readonly string[]): string =>
    sides.length <= 2 ? sides.map(nameOf).join(' v ') : `${sides.length} in play`;
  const page = (first: number | undefined): string => changed({ run, start: first, game: undefined, ...FROM_THE_TOP });
  return (
    <div class="split list-beside">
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
        {(data) => <Story key={`${data.run} ${data.game}`} replay={data} plan={plan} query={query} />}
      </Loaded>
    </div>
  );
}
