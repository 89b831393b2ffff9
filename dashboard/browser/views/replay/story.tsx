import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Replay } from '../../../../sim/analysis/replay.js';
import { withCommas } from '../../../../sim/plan/numbers.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { changed, navigate } from '../../location.js';
import { Notice } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { sentenceCase, valueText } from '../../words.js';

/** One game, told up to line `step`. Its result shows only at the end. */
export function Story({ replay, plan: { description }, step }: { replay: Replay; plan: Plan; step: number }): VNode {
  const { lines, seats, failure, matchesStored, run, game } = replay;
  const { noun, measures, caveat } = description;
  const [asked, goTo] = useState<number>();
  const shown = Math.min(lines.length, Math.max(1, asked ?? (Math.floor(step) || 1)));
  const over = shown === lines.length;
  // The address follows a moment later: browsers limit how often it may change, and a slider is faster.
  useEffect(() => {
    if (asked === undefined) return;
    const from = location.href;
    const follow = (): unknown =>
      location.href === from && navigate(changed({ run, game, step: shown }), { replace: true });
    const timer = setTimeout(follow, 200);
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

  return (
    <section class="card stack story">
      <h1>
        {sentenceCase(noun[0])} {withCommas(game)}
      </h1>
      {matchesStored === false && (
        <Notice kind="error">
          this is not the {noun[0]} that was stored: the game or a strategy has changed since the run.
        </Notice>
      )}
      {matchesStored === null && <Notice kind="warning">The run stopped before it stored this {noun[0]}.</Notice>}
      <Table
        head={['Seat', 'Name', 'Build', 'Strategy', 'Result']}
        rows={seats.map(({ seat, name, build, strategy, result }) => [
          seat,
          name,
          build.replaceAll(' + ', '\n'),
          strategy,
          over ? <strong>{result}</strong> : '…',
        ])}
      />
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
            </span>
            <div>
              <p>{text}</p>
              {picture !== undefined && <pre>{picture}</pre>}
            </div>
          </li>
        ))}
      </ol>
      {over && <Notice kind="error">{failure}</Notice>}
      {over && failure === null && (
        <p>{measures.map(({ name, label }) => `${label}: ${valueText(replay.measures[name])}`).join(' · ')}</p>
      )}
      <p class="hint">
        {matchesStored && 'Played again from its dice, it ends exactly as stored.'} {caveat}
      </p>
    </section>
  );
}
