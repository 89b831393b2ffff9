import { listed } from '../../analysis/format.js';
import type { Replay, Story } from '../../analysis/replay.js';
import type { Line } from '../../engine/narrating-table.js';
import type { Plan } from '../../plan/plan.js';
import { bold, cyan, dim, lines, paragraphs, table } from './style.js';

/** More dice than this get a line of their own, rather than widen the margin of every line. */
const MARGIN = 11;

export function printReplay(replay: Replay, plan: Plan): string {
  const { title, noun, caveat } = plan.description;
  const stored =
    replay.matchesStored === null ? `The run stopped before it stored this ${noun[0]}.` : 'It ends exactly as stored.';
  return paragraphs(
    bold(`${title} ${plan.mode}: ${noun[0]} ${replay.game} of run ${replay.run}`),
    printStory(replay, plan),
    lines(replay.matchesStored === false ? undefined : dim(stored), caveat && dim(caveat)),
  );
}

export function printStory(story: Story, { description, stepLimit }: Plan): string {
  const sides = story.seats.map(({ seat, name, build, strategy }) => [
    `Seat ${seat}`,
    name,
    build.replaceAll(' + ', '\n'),
    strategy,
  ]);
  const margin = Math.min(
    MARGIN,
    story.lines.reduce((widest, { dice }) => Math.max(widest, dice.join(' ').length), 0),
  );
  const facts = description.measures.map(({ name, label }) => `${label}: ${story.measures[name]}`);
  for (const { name, label, kind } of description.seatMeasures) {
    if (kind === 'number') facts.push(`${label}: ${story.seats.map(({ measures }) => measures[name]).join(', ')}`);
  }
  return paragraphs(
    table('llll', undefined, sides),
    story.lines.map((line) => printLine(line, margin)).join('\n'),
    story.failure === null ? lines(bold(result(story, stepLimit)), ...facts) : undefined,
  );
}

function printLine({ text, dice, picture }: Line, margin: number): string {
  const faces = dice.join(' ');
  const gap = ' '.repeat(margin + 2);
  const start = faces.length > margin ? `${cyan(faces)}\n${gap}` : `${cyan(faces.padStart(margin))}  `;
  return lines(start + text, picture?.replace(/^/gm, gap));
}

function result({ seats }: Story, stepLimit: number): string {
  const namesWith = (wanted: string): string[] =>
    seats.filter((seat) => seat.result === wanted).map(({ name }) => name);
  if (namesWith('unfinished').length > 0) return `Unfinished after ${stepLimit} steps.`;
  if (namesWith('draw').length > 0) return `A draw: ${listed(namesWith('draw'))}.`;
  return namesWith('win').length > 0 ? `Winner: ${listed(namesWith('win'))}.` : 'Nobody wins.';
}
