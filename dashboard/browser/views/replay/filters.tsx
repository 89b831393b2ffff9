// What narrows the list of games. Only filters that could tell some of this run's games from the rest are offered.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { InputError, orRefusal } from '../../../../sim/base/errors.js';
import { parseGameNumber, withCommas } from '../../../../sim/base/numbers.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { filtersFor } from '../../../../sim/reports/game-filters.js';
import { havingInWords } from '../../../../sim/reports/titles/holding.js';
import { useData, type ViewProps } from '../../api.js';
import { changed, navigate, setParam } from '../../location.js';
import { Select, TextField } from '../../parts/fields.js';
import { Notice } from '../../parts/notice.js';
import { FROM_THE_TOP } from './story.js';

/** The parts of a selection that come from a chart, and have no field of their own here. */
const FROM_CHARTS = ['strategy', 'from', 'to', 'having'];
export const SELECTION = ['entrant', 'opponent', 'result', ...FROM_CHARTS];

export type GamesProps = Pick<ViewProps, 'query' | 'run'> & { plan: Plan };

export function Filters({ query, run, plan }: GamesProps): VNode {
  const { description } = plan;
  const results = useData('results', { run });
  const isFollowing = ['entrant', 'strategy', 'opponent'].some((key) => query.has(key));
  const offered = filtersFor(plan, (!results.busy && results.data) || [], isFollowing);
  const afresh = { run, game: undefined, ...FROM_THE_TOP, start: undefined };
  const select = (key: keyof typeof offered, label: string): VNode | false => {
    // A filter that an address has set must be seen, and can be taken off.
    const choices = [...new Set([...offered[key], ...query.getAll(key)])];
    const field = { label, choices, value: query.get(key) ?? '', onChange: setParam(key, afresh) };
    return choices.length > 0 && <Select {...field} none="Any" />;
  };
  const [from, to] = [query.get('from'), query.get('to')];
  const lengths = `${description.length} ${from ?? 0} to ${to === null ? 'any' : Number(to) - 1}`;
  const unfiltered = changed({ ...afresh, ...Object.fromEntries(FROM_CHARTS.map((key) => [key, undefined])) });
  const conditions = [
    ...query.getAll('strategy').map((strategy) => `strategy ${strategy}`),
    ...query.getAll('having').map((text) => havingInWords(plan, text)),
    ...(from === null && to === null ? [] : [lengths]),
  ];
  return (
    <div class="controls">
      {select('entrant', 'Entrant')}
      {select('opponent', 'Opponent')}
      {select('result', 'Result')}
      <GoTo run={run} plan={plan} />
      {conditions.length > 0 && (
        <a class="chip" href={unfiltered} title="Remove this filter">
          {conditions.join(', ')} ×
        </a>
      )}
    </div>
  );
}

function GoTo({ run, plan: { games, description } }: Omit<GamesProps, 'query'>): VNode {
  const [typed, setTyped] = useState('');
  const [isRefused, setRefused] = useState(false);
  const open = (event: Event): void => {
    event.preventDefault();
    const game = orRefusal(() => parseGameNumber('game', typed));
    const isKnown = !(game instanceof InputError) && game < games;
    setRefused(!isKnown);
    if (isKnown) navigate(changed({ run, game, ...FROM_THE_TOP }));
  };
  return (
    <form class="controls" onSubmit={open}>
      <TextField label={`Go to ${description.noun[0]}`} hint="#" value={typed} onChange={setTyped} />
      <button type="submit">Go</button>
      <Notice kind="error">
        {isRefused && `this run's ${description.noun[1]} are numbered #0 to #${withCommas(games - 1)}.`}
      </Notice>
    </form>
  );
}
