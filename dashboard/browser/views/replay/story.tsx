import type { VNode } from 'preact';
import { listed } from '../../../../sim/analysis/format.js';
import type { Replay } from '../../../../sim/analysis/replay.js';
import { fullBuild } from '../../../../sim/analysis/shown-names.js';
import { titlesAtEnd } from '../../../../sim/analysis/titles/wording.js';
import { withCommas } from '../../../../sim/plan/numbers.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { changed } from '../../location.js';
import { Notice } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { sentenceCase, valueText } from '../../words.js';
import { Stepper } from './stepper.js';

interface StoryProps {
  readonly replay: Replay;
  readonly plan: Plan;
  readonly query: URLSearchParams;
}

/** One game, or one of the games within it if it is a campaign. */
export function Story(props: StoryProps): VNode {
  const { matchesStored, changes, game, innerGames } = props.replay;
  const { noun, caveat } = props.plan.description;
  const inner = props.query.get('inner');
  const innerGame = inner === null ? undefined : innerGames[Number(inner)];
  const name = `${noun[0]} ${withCommas(game)}`;
  return (
    <section class="card stack story">
      {innerGame && <a href={changed({ inner: undefined, innerStep: undefined })}>← Back to {name}</a>}
      <h1>{innerGame ? `Game ${inner} (${innerGame.mode}) of ${name}` : sentenceCase(name)}</h1>
      {inner !== null && innerGame === undefined && (
        <Notice kind="error">
          there is no game {inner} within this {noun[0]}.
        </Notice>
      )}
      {matchesStored === false && (
        <Notice kind="error">
          this is not the {noun[0]} that was stored: the game or a strategy has changed since the run.
        </Notice>
      )}
      {matchesStored === null && <Notice kind="warning">The run does not hold this {noun[0]}.</Notice>}
      {changes.length > 0 && (
        <Notice kind="warning">
          This run's {noun[1]} may replay differently, since {listed(changes)}.
        </Notice>
      )}
      {innerGame ? <InnerGame key={inner} {...props} inner={Number(inner)} /> : <WholeGame {...props} />}
      <p class="hint">
        {matchesStored && 'Played again from its dice, it ends exactly as stored.'} {caveat}
      </p>
    </section>
  );
}

/** Its result shows only at the end. */
function WholeGame({ replay, plan, query }: StoryProps): VNode {
  const { lines, seats, failure, run, game } = replay;
  const sides = (over: boolean): VNode => (
    <Table
      head={['Seat', 'Name', 'Build', 'Strategy', 'Result']}
      rows={seats.map((side) => [
        side.seat,
        side.name,
        fullBuild(side, plan.description).replaceAll(' + ', seats.length > 2 ? ' + ' : '\n'),
        side.strategy,
        over ? <strong>{side.result}</strong> : '…',
      ])}
    />
  );
  const facts = [
    ...titlesAtEnd(replay, plan.description),
    ...plan.description.measures.map(({ name, label }) => `${label}: ${valueText(replay.measures[name])}`),
  ];
  const ending = failure === null ? <p class="facts">{facts.join(' · ')}</p> : <Notice kind="error">{failure}</Notice>;
  return (
    <Stepper
      lines={lines}
      step={Number(query.get('step'))}
      address={{ run, game }}
      stepKey="step"
      above={sides}
      below={(over) => over && ending}
    />
  );
}

function InnerGame({ replay: { lines, innerGames, run, game }, query, inner }: StoryProps & { inner: number }): VNode {
  const summary = lines.find((line) => line.inner === inner)?.text;
  return (
    <Stepper
      lines={innerGames[inner].lines}
      step={Number(query.get('innerStep'))}
      address={{ run, game }}
      stepKey="innerStep"
      below={(over) => over && <p class="facts">{summary}</p>}
    />
  );
}
