// One replayed game, line by line.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { range } from '../../../../sim/api/dice.js';
import { withCommas } from '../../../../sim/base/numbers.js';
import type { Line } from '../../../../sim/engine/narrating-table.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { capitalised, caveatOf, listed } from '../../../../sim/reports/format.js';
import { fullBuild } from '../../../../sim/reports/shown-names.js';
import { titlesAtEnd } from '../../../../sim/reports/titles/wording.js';
import type { Replay } from '../../../../sim/runs/replay.js';
import { changed, href, navigate } from '../../location.js';
import { Button, Select } from '../../parts/fields.js';
import { Notice } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { valueText } from '../../words.js';
import { BoardView } from './board.js';
import { Lines } from './lines.js';

/** Another game opens at its first line. */
export const FROM_THE_TOP = { step: undefined, inner: undefined, innerStep: undefined };

interface StoryProps {
  readonly replay: Replay;
  readonly plan: Plan;
  readonly query: URLSearchParams;
}

/** One game, or one of the games within it if it is a campaign. */
export function Story(props: StoryProps): VNode {
  const { matchesStored, changes, game, innerGames } = props.replay;
  const { noun, secrets } = props.plan.description;
  const caveat = caveatOf(props.plan.description);
  const inner = props.query.get('inner');
  const innerGame = inner === null ? undefined : innerGames[Number(inner)];
  const name = `${noun[0]} ${withCommas(game)}`;
  return (
    <section class="card stack story">
      {innerGame && <a href={changed({ inner: undefined, innerStep: undefined })}>← Back to {name}</a>}
      <h1>{innerGame ? `Game ${inner} (${innerGame.mode}) of ${name}` : capitalised(name)}</h1>
      {innerGame?.billing && <p class="billing">{innerGame.billing}.</p>}
      {secrets && <SeatPicker replay={props.replay} />}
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

function SeatPicker({ replay: { run, game, seats, seenBy } }: { replay: Replay }): VNode {
  const choices = seats.map(({ seat, name }) => `Seat ${seat}, ${name}`);
  const show = (choice: string): void =>
    navigate(changed({ run, game, ...FROM_THE_TOP, seat: choice === '' ? undefined : choices.indexOf(choice) }));
  return (
    <div class="controls">
      <Select
        label="As seen by"
        value={choices[seenBy ?? -1] ?? ''}
        none="The referee"
        choices={choices}
        onChange={show}
      />
    </div>
  );
}

/** Its result shows only at the end. */
function WholeGame(props: StoryProps): VNode {
  const { replay, plan } = props;
  const { run, game, lines, seats, failure } = replay;
  const canPlay = plan.description.titles === undefined;
  const sides = (over: boolean): VNode => (
    <Table
      head={['Seat', 'Name', 'Build', 'Strategy', 'Result']}
      rows={seats.map((side) => [
        side.seat,
        <>
          {side.name}
          {canPlay && (
            <small>
              <a href={href('/play', { run, game, seat: side.seat })}>Play this seat</a>
            </small>
          )}
        </>,
        fullBuild(side, plan.description).replaceAll(' + ', seats.length > 2 ? ' + ' : '\n'),
        side.strategy,
        over ? <strong>{side.result}</strong> : '…',
      ])}
    />
  );
  const facts = [
    ...titlesAtEnd(replay, plan.description),
    ...plan.description.measures.map(({ name, label }) => `${label}: ${valueText(replay.measures[name] ?? undefined)}`),
  ];
  const ending = failure === null ? <p class="facts">{facts.join(' · ')}</p> : <Notice kind="error">{failure}</Notice>;
  return <Stepper {...props} lines={lines} stepKey="step" above={sides} ending={ending} />;
}

function InnerGame({ inner, ...props }: StoryProps & { inner: number }): VNode {
  const { lines, innerGames } = props.replay;
  const ending = <p class="facts">{lines.find((line) => line.inner === inner)?.text}</p>;
  return <Stepper {...props} lines={innerGames[inner].lines} stepKey="innerStep" ending={ending} />;
}

interface StepperProps extends StoryProps {
  readonly lines: readonly Line[];
  /** The key of the address that keeps the line to show, from 1. */
  readonly stepKey: string;
  /** What comes above the lines, which may depend on whether the last is showing, and what follows the last. */
  above?(over: boolean): ComponentChildren;
  readonly ending: VNode;
}

/** By line, the numbers of the inner games that were played since the line before. */
function innerGamesOf(lines: readonly Line[]): number[][] {
  let untold = 0;
  return lines.map(({ inner }) => range(inner === undefined ? 0 : inner + 1 - untold).map(() => untold++));
}

/** A game's lines, shown one by one. */
function Stepper({ replay: { run, game }, query, lines, stepKey, above, ending }: StepperProps): VNode {
  const [asked, goTo] = useState<number>();
  const shown = Math.min(lines.length, Math.max(1, asked ?? (Math.floor(Number(query.get(stepKey))) || 1)));
  const over = shown === lines.length;
  const here = { run, game, [stepKey]: shown };
  // The address follows a moment later: browsers limit how often it may change, and a slider is faster.
  useEffect(() => {
    if (asked === undefined) return;
    const from = location.href;
    const timer = setTimeout(() => location.href === from && navigate(changed(here), { replace: true }), 200);
    return () => clearTimeout(timer);
  }, [asked]);
  const innerGames = innerGamesOf(lines);
  const linksAt = (_line: Line, place: number): VNode[] =>
    innerGames[place].map((inner) => (
      <a key={inner} href={changed({ ...here, inner })}>
        Game {inner}
      </a>
    ));
  const boardAt = (step: number): Line['board'] => lines.slice(0, step).findLast((line) => line.board)?.board;
  const board = boardAt(shown);

  return (
    <>
      {above?.(over)}
      <div class="controls stepper">
        <Button text="Start" onClick={() => goTo(1)} />
        <Button text="Back" onClick={() => goTo(shown - 1)} />
        <Button text="Next" class="primary" onClick={() => goTo(shown + 1)} />
        <Button text="End" onClick={() => goTo(lines.length)} />
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={lines.length}
          value={shown}
          onInput={(event) => goTo(Number(event.currentTarget.value))}
        />
        <span class="muted">
          {shown} of {lines.length}
        </span>
      </div>
      <div class="telling">
        {board && <BoardView board={board} before={boardAt(shown - 1)} />}
        <Lines lines={lines.slice(0, shown)} freshFrom={shown - 1} hasBoard={board !== undefined} aside={linksAt} />
      </div>
      {over && ending}
    </>
  );
}
