// A game's story, for Replay and for Play it.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Line } from '../../../../sim/engine/narrating-table.js';

interface LinesProps {
  readonly lines: readonly Line[];
  /** The first of the lines that are news. */
  readonly freshFrom: number;
  /** Where a board is drawn, the game's pictures in letters would only repeat it. */
  readonly hasBoard: boolean;
  /** What else goes in a line's margin. */
  aside?(line: Line, place: number): ComponentChildren;
}

const diceOf = ({ dice, lots = [] }: Line): number[] => {
  const drawn = new Set(lots);
  return dice.filter((_, place) => !drawn.has(place));
};

export function Lines({ lines, freshFrom, hasBoard, aside }: LinesProps): VNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines.length]);
  return (
    <ol class="lines" ref={list} aria-live="polite">
      {lines.map((line, place) => (
        <li key={place} class={`${place >= freshFrom ? 'fresh' : ''} ${line.choice === undefined ? '' : 'own'}`}>
          <span class="dice">
            {diceOf(line).map((face, die) => (
              <kbd key={die}>{face}</kbd>
            ))}
            {aside?.(line, place)}
          </span>
          <div>
            <p>{line.text}</p>
            {line.seen && <Seen parts={line.seen} />}
            {line.picture !== undefined && !line.seen && !hasBoard && <pre>{line.picture}</pre>}
          </div>
        </li>
      ))}
    </ol>
  );
}

function Seen({ parts }: { parts: NonNullable<Line['seen']> }): VNode {
  return (
    <dl class="seen">
      {parts.map(([part, value], place) => (
        <div key={place}>
          <dt>{part}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
