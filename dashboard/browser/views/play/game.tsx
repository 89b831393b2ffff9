// The game itself: the question and its options, the position, and the story so far.
import type { VNode } from 'preact';
import { isMapValue, valueAt } from '../../../../sim/base/key-paths.js';
import { withCommas } from '../../../../sim/base/numbers.js';
import { inWords } from '../../../../sim/base/words.js';
import type { Line } from '../../../../sim/engine/narrating-table.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { listed } from '../../../../sim/reports/format.js';
import type { LineUp } from '../../../../sim/runs/play/line-up.js';
import type { PlayedGame } from '../../../../sim/runs/play/play.js';
import { changed, navigate } from '../../location.js';
import { Button } from '../../parts/fields.js';
import { Notice } from '../../parts/notice.js';
import { BoardView, type Pickable } from '../replay/board.js';
import { Lines } from '../replay/lines.js';
import { restart } from './seating.js';

interface GameProps {
  readonly plan: Plan;
  readonly lineUp: LineUp;
  readonly played: PlayedGame;
  /** While a move is on its way, the options on show are those of the move before. */
  readonly busy: boolean;
  readonly hints: VNode;
}

const after = (choices: readonly number[]): string => changed({ choices: choices.join('.'), failure: null });

export function Game(props: GameProps): VNode {
  const { plan, played, busy, hints } = props;
  const { choices, question, lines, board, isDrawn, misfit, changes } = played;
  const choose = (place: number): unknown => busy || navigate(after([...choices, place]));
  const pickable: Pickable = new Map(
    question?.cells?.map((cell, place) => [
      cell,
      { name: question.options[place], isHinted: place === question.hint, pick: () => choose(place) },
    ]),
  );
  const takeBackAt = ({ choice }: Line): VNode | false =>
    choice !== undefined && (
      <a href={after(choices.slice(0, choice))} title="Go back to this choice">
        Undo
      </a>
    );
  return (
    <>
      <Notice kind="warning">{misfit}</Notice>
      <Notice kind="warning">
        {changes.length > 0 && `A game saved from an earlier version may go differently, since ${listed(changes)}.`}
      </Notice>
      <div class="playing" aria-busy={busy}>
        <section class="card decision">
          <div class="controls">
            {hints}
            <Button
              text="Take back"
              disabled={choices.length === 0}
              onClick={() => busy || navigate(after(choices.slice(0, -1)))}
            />
            <Button text="New game" onClick={() => restart({ seed: Math.floor(Math.random() * 1e9) })} />
          </div>
          {question === null ? <Ending {...props} /> : <Options {...props} question={question} choose={choose} />}
        </section>
        <div class="card position">
          <span class="topic">{plan.description.secrets ? 'What you can see' : 'The position'}</span>
          <BoardView board={board} pickable={pickable} />
        </div>
        <section class="card so-far">
          <span class="topic">The story so far</span>
          {lines.length === 0 ? (
            <p class="muted">Nothing has happened yet.</p>
          ) : (
            <Lines
              lines={lines}
              freshFrom={lines.findLastIndex(({ choice }) => choice !== undefined) + 1}
              hasBoard={isDrawn}
              aside={takeBackAt}
            />
          )}
        </section>
      </div>
    </>
  );
}

/** What the rules' card lists say of a card, if the option is one. */
function cardText({ rules, cardLists = [] }: Plan, name: string): string | undefined {
  const tables = cardLists.map(({ key }) => valueAt(rules, key.split('.'))).filter(isMapValue);
  const row = tables.find((table) => Object.hasOwn(table, name))?.[name];
  const parts = Object.entries(isMapValue(row) ? row : {}).filter(([key, value]) => key !== 'copies' && value !== '');
  return parts.map(([key, value]) => `${inWords(key).toLowerCase()} ${value}`).join(' · ') || undefined;
}

type OptionsProps = GameProps & { question: NonNullable<PlayedGame['question']>; choose(place: number): void };

function Options({ plan, lineUp, question: { text, options, hint }, choose }: OptionsProps): VNode {
  return (
    <>
      <h2 aria-live="polite">{text}</h2>
      <div class="options">
        {options.map((name, place) => (
          <button key={place} type="button" class={place === hint ? 'hinted' : ''} onClick={() => choose(place)}>
            {name}
            {cardText(plan, name) && <small>{cardText(plan, name)}</small>}
          </button>
        ))}
      </div>
      {hint !== null && (
        <p class="advice">
          Hint: {lineUp.hint} would choose <strong>{options[hint]}</strong>.
        </p>
      )}
    </>
  );
}

function Ending({ plan, lineUp: { seat, sides }, played: { results, failure } }: GameProps): VNode {
  if (results === null) {
    return (
      <Notice kind="error">
        the game broke off.{' '}
        {failure?.message ?? <a href={changed({ failure: 1 })}>Show why, though that may tell secrets.</a>}
      </Notice>
    );
  }
  const others = (result: string): string[] =>
    sides.flatMap((place, at) => (at !== seat && results[at] === result ? plan.entrants[place].name : []));
  const [winners, drawers] = [others('win'), others('draw')];
  const rivals =
    winners.length > 0
      ? ` ${listed(winners)} won.`
      : drawers.length > 0
        ? ` It is a draw between ${listed(drawers)}.`
        : '';
  const endings = {
    win: winners.length > 0 ? `You win, with ${listed(winners)}.` : 'You win.',
    draw: drawers.length > 0 ? `You draw with ${listed(drawers)}.` : 'You draw.',
    loss: `You lose.${rivals}`,
    unfinished: `The game is still unfinished after ${withCommas(plan.stepLimit)} steps, which is this run's limit.`,
  };
  return (
    <h2 class="outcome" aria-live="polite">
      {endings[results[seat]]}
    </h2>
  );
}
