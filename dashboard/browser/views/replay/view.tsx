import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { range } from '../../../../sim/api/dice.js';
import { withCommas } from '../../../../sim/base/numbers.js';
import type { Line } from '../../../../sim/engine/narrating-table.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { capitalised, caveatOf, lengthUnit, listed } from '../../../../sim/reports/format.js';
import type { FoundGame } from '../../../../sim/reports/games-sql.js';
import { fullBuild, namesIn } from '../../../../sim/reports/shown-names.js';
import { titlesAtEnd } from '../../../../sim/reports/titles/wording.js';
import type { Replay } from '../../../../sim/runs/replay.js';
import { useData, type ViewProps } from '../../api.js';
import { changed, navigate, setParam } from '../../location.js';
import { Button, Select, TextField } from '../../parts/fields.js';
import { Loaded, Notice } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { valueText } from '../../words.js';

/** The parts of a selection that come from a chart, and have no field of their own here. */
const FROM_CHARTS = ['strategy', 'from', 'to', 'having'];
const SELECTION = ['entrant', 'opponent', 'result', ...FROM_CHARTS];

/** Another game opens at its first line. */
const FROM_THE_TOP = { step: undefined, inner: undefined, innerStep: undefined };

const WITHOUT_A_WINNER = { decided: 'No single winner', drawn: 'Drawn', unfinished: 'Unfinished' };

export function ReplayView({ query, run }: ViewProps): VNode {
  const plan = useData('plan', { run });
  return (
    <>
      <div class="controls">{plan.data && <Filters query={query} run={run} plan={plan.data} />}</div>
      <Loaded from={plan}>{(data) => !plan.busy && <Games query={query} run={run} plan={data} />}</Loaded>
    </>
  );
}

type GamesProps = Pick<ViewProps, 'query' | 'run'> & { plan: Plan };

function Filters({ query, run, plan: { entrants, seats, description } }: GamesProps): VNode {
  const [number, setNumber] = useState('');
  const afresh = { run, game: undefined, ...FROM_THE_TOP, start: undefined };
  const select = (key: string, label: string, choices: readonly string[]): VNode => (
    <Select label={label} value={query.get(key) ?? ''} none="Any" choices={choices} onChange={setParam(key, afresh)} />
  );
  const labels = (against: boolean): string[] =>
    namesIn({ entrants, description }).filter((_, place) => entrants[place].against === against);
  const [from, to] = [query.get('from'), query.get('to')];
  const lengths = `${description.length} ${from ?? 0} to ${to === null ? 'any' : Number(to) - 1}`;
  const unfiltered = changed({ ...afresh, ...Object.fromEntries(FROM_CHARTS.map((key) => [key, undefined])) });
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
  const { noun, fixedSeats, secrets } = plan.description;
  const start = query.get('start');
  const selection = Object.fromEntries(SELECTION.map((key) => [key, query.getAll(key)]));
  const found = useData('games', { run, start, ...selection });
  const game = query.get('game') ?? (found.busy ? undefined : found.data?.games[0]?.game);
  const replay = useData('replay', game === undefined ? null : { run, game, seat: secrets ? query.get('seat') : null });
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
        {(data) => <Story key={`${data.run} ${data.game} ${data.seenBy}`} replay={data} plan={plan} query={query} />}
      </Loaded>
    </div>
  );
}

interface StoryProps {
  readonly replay: Replay;
  readonly plan: Plan;
  readonly query: URLSearchParams;
}

/** One game, or one of the games within it if it is a campaign. */
function Story(props: StoryProps): VNode {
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
  const { lines, seats, failure } = replay;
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
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [shown]);
  const innerGames = innerGamesOf(lines);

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
      <ol class="lines" ref={list} aria-live="polite">
        {lines.slice(0, shown).map(({ text, dice, picture }, line) => (
          <li key={line}>
            <span class="dice">
              {dice.map((face, die) => (
                <kbd key={die}>{face}</kbd>
              ))}
              {innerGames[line].map((inner) => (
                <a key={inner} class="inner" href={changed({ ...here, inner })}>
                  Game {inner}
                </a>
              ))}
            </span>
            <div>
              <p>{text}</p>
              {picture !== undefined && <pre>{picture}</pre>}
            </div>
          </li>
        ))}
      </ol>
      {over && ending}
    </>
  );
}
