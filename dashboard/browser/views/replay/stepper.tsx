import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { range } from '../../../../sim/engine/draw.js';
import type { Line } from '../../../../sim/engine/narrating-table.js';
import { changed, navigate, type Params } from '../../location.js';

interface StepperProps {
  readonly lines: readonly Line[];
  /** The line to start at, from 1. */
  readonly step: number;
  /** The game's place in the address, and the key that keeps the step beside it. */
  readonly address: Params;
  readonly stepKey: string;
  /** What comes above the lines and below them, which may depend on whether the last is showing. */
  above?(over: boolean): ComponentChildren;
  below?(over: boolean): ComponentChildren;
}

/** By line, the numbers of the inner games that were played since the line before. */
function innerGamesOf(lines: readonly Line[]): number[][] {
  let untold = 0;
  return lines.map(({ inner }) => range(inner === undefined ? 0 : inner + 1 - untold).map(() => untold++));
}

/** A game's lines, shown one by one. */
export function Stepper({ lines, step, address, stepKey, above, below }: StepperProps): VNode {
  const [asked, goTo] = useState<number>();
  const shown = Math.min(lines.length, Math.max(1, asked ?? (Math.floor(step) || 1)));
  const over = shown === lines.length;
  const here = { ...address, [stepKey]: shown };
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
  const button = (text: string, line: number, primary = false): VNode => (
    <button type="button" class={primary ? 'primary' : undefined} onClick={() => goTo(line)}>
      {text}
    </button>
  );
  const innerGames = innerGamesOf(lines);

  return (
    <>
      {above?.(over)}
      <div class="controls stepper">
        {button('Start', 1)}
        {button('Back', shown - 1)}
        {button('Next', shown + 1, true)}
        {button('End', lines.length)}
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
      {below?.(over)}
    </>
  );
}
