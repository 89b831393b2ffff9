import { type PlotOptions, plot } from '@observablehq/plot';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../parts/fields.js';
import { CsvButton, gridOf, RecordTable } from '../parts/table.js';
import type { Columns } from './columns.js';
import { AXIS_HEIGHT } from './style.js';

/** Spread into a mark whose data has `tip` and perhaps `href`, to give it tooltips and links. */
export const TARGETS = { className: 'targets', ariaLabel: 'tip', href: 'href' } as const;

export interface Hotspot {
  readonly tip: string;
  readonly href?: string | undefined;
}

/** A mark's colours are used as they are given. */
const USUAL: PlotOptions = {
  style: { font: 'inherit', overflow: 'visible' },
  color: { type: 'identity' },
  marginBottom: AXIS_HEIGHT,
};

const TARGET = '.targets [aria-label]';
const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const focusable = (target: Element): SVGElement => (target.closest('a') ?? target) as SVGElement;

function centreOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The nearest target in the direction of an arrow key, and rather straight ahead than off to one side. */
function neighbour(from: Element, targets: readonly Element[], key: string): Element | undefined {
  const [right, down] = STEPS[key];
  const [x, y] = centreOf(from);
  const ahead = targets.flatMap((target) => {
    const [toX, toY] = centreOf(target);
    const [along, aside] = [(toX - x) * right + (toY - y) * down, (toX - x) * down + (toY - y) * right];
    return along > 1 ? [{ target, distance: along + 4 * Math.abs(aside) }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.target;
}

/** A plot that fills its box. It is one stop for the Tab key; arrows move within it, and each target has a tooltip. */
export function Drawing({ draw, legend }: { draw: (width: number) => PlotOptions; legend?: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [tip, setTip] = useState<{ text: string; x: number; y: number }>();

  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const element = box.current as HTMLDivElement;
    const svg = plot({ width, ...USUAL, ...draw(width) }) as SVGSVGElement;
    const targets = [...svg.querySelectorAll(TARGET)];
    targets.forEach((target, index) => {
      target.setAttribute('role', 'img');
      focusable(target).tabIndex = index === 0 ? 0 : -1;
    });
    const targetOf = ({ target }: Event): Element | undefined =>
      targets.find((each) => each === target || focusable(each) === target);
    const tipOf = (target: Element | undefined): typeof tip => {
      if (target === undefined) return undefined;
      const [frame, { x, y, width: across }] = [element.getBoundingClientRect(), target.getBoundingClientRect()];
      return { text: target.getAttribute('aria-label') ?? '', x: (x + across / 2 - frame.x) / width, y: y - frame.y };
    };
    for (const type of ['pointerover', 'focusin'])
      svg.addEventListener(type, (event) => setTip(tipOf(targetOf(event))));
    const hideTip = (): void => setTip(undefined);
    svg.addEventListener('pointerleave', hideTip);
    svg.addEventListener('focusout', hideTip);
    // Chromium would make anything that listens for focus a stop of its own.
    svg.tabIndex = -1;
    svg.addEventListener('keydown', (event) => {
      const from = targetOf(event);
      if (event.key === 'Escape') hideTip();
      if (from === undefined || !(event.key in STEPS)) return;
      event.preventDefault();
      const to = neighbour(from, targets, event.key) ?? from;
      focusable(from).tabIndex = -1;
      focusable(to).tabIndex = 0;
      focusable(to).focus();
    });
    element.replaceChildren(svg);
  }, [draw, width]);

  return (
    <>
      <div class="drawing">
        <div ref={box} />
        {tip && (
          <div class="tip" role="tooltip" style={{ '--x': tip.x, top: `${tip.y}px` }}>
            {tip.text}
          </div>
        )}
      </div>
      {legend}
    </>
  );
}

export interface ChartProps {
  /** Names the download. */
  readonly name: string;
  readonly topic: string;
  /** The title: what the chart shows to be so. */
  readonly finding: string;
  readonly note?: string | undefined;
  /** The chart's data, for its table and its download: plain numbers, with shares from 0 to 1. */
  readonly records: readonly object[];
  /** Headings and units for the table, where a key is not a usual one or could mean several things. */
  readonly columns?: Columns | undefined;
  /** Two columns of the page, or two rows. */
  readonly size?: 'wide' | 'tall' | undefined;
  readonly children: ComponentChildren;
}

export function Chart({ name, topic, finding, note, records, columns, size, children }: ChartProps): VNode {
  const [asTable, setAsTable] = useState(false);
  return (
    <figure class={`card ${size ?? ''}`} data-chart={name}>
      <header>
        <span class="topic">{topic}</span>
        <Button text="Table" class="quiet" aria-pressed={asTable} onClick={() => setAsTable(!asTable)} />
        <CsvButton name={name} grid={gridOf(records)} />
      </header>
      <h2>{finding}</h2>
      {asTable ? <RecordTable records={records} columns={columns} /> : children}
      {note && <figcaption>{note}</figcaption>}
    </figure>
  );
}
