import type { Line } from '../../engine/narrating-table.js';
import { visible } from '../../files/text.js';
import type { Plan } from '../../plan/plan.js';
import { caveatOf, listed, titleOf } from '../../reports/format.js';
import { fullBuild } from '../../reports/shown-names.js';
import { bold, cyan, dim, lines, paragraphs, table } from '../../reports/terminal.js';
import { titlesAtEnd } from '../../reports/titles/wording.js';
import type { InnerReplay, Replay, Story } from '../../runs/replay.js';

/** More dice than this get a line of their own, rather than widen the margin of every line. */
const MARGIN = 11;

export function printReplay(replay: Replay, plan: Plan): string {
  const { length } = replay.innerGames;
  const hint = length === 0 ? undefined : dim(`Add --inner K to open one of its games, numbered 0 to ${length - 1}.`);
  const { seenBy, seats } = replay;
  const seen = seenBy === null ? '' : bold(`, as ${seats[seenBy].name} saw it`);
  const bySeat =
    plan.description.secrets && seenBy === null ? dim('Add --seat N for only what that seat saw.') : undefined;
  return paragraphs(heading(replay, plan) + seen, printStory(replay, plan), lines(hint, bySeat, footing(replay, plan)));
}

export function printInnerReplay(replay: InnerReplay, plan: Plan): string {
  return paragraphs(
    heading(replay, plan, `game ${replay.inner} (${replay.mode}) in `),
    replay.billing === null ? undefined : visible(replay.billing),
    printLines(replay.lines),
    replay.summary && bold(replay.summary),
    footing(replay, plan),
  );
}

function heading({ game, run }: Replay | InnerReplay, { description, mode }: Plan, within = ''): string {
  return bold(`${titleOf(description.title, mode)}: ${within}${description.noun[0]} ${game} of run ${run}`);
}

function footing({ matchesStored }: Replay | InnerReplay, { description }: Plan): string {
  const [{ noun }, caveat] = [description, caveatOf(description)];
  const stored = matchesStored === null ? `The run does not hold this ${noun[0]}.` : 'It ends exactly as stored.';
  return lines(matchesStored === false ? undefined : dim(stored), caveat && dim(caveat));
}

const measureText = (value: unknown): string => (Number.isNaN(value) ? 'none' : `${value}`);

export function printStory(story: Story, { description, stepLimit }: Plan): string {
  const sides = story.seats.map((side) => [
    `Seat ${side.seat}`,
    side.name,
    fullBuild(side, description).replaceAll(' + ', '\n'),
    side.strategy,
  ]);
  const titles = titlesAtEnd(story, description);
  const facts = description.measures.map(({ name, label }) => `${label}: ${measureText(story.measures[name])}`);
  for (const { name, label, kind } of description.seatMeasures) {
    if (kind === 'number')
      facts.push(`${label}: ${story.seats.map(({ measures }) => measureText(measures[name])).join(', ')}`);
  }
  return paragraphs(
    table('llll', undefined, sides),
    printLines(story.lines),
    story.failure === null ? lines(bold(result(story, stepLimit)), ...titles, ...facts) : undefined,
  );
}

/** A line that follows inner games starts with their numbers. */
function printLines(all: readonly Line[]): string {
  const widest = all.reduce((most, { dice }) => Math.max(most, dice.join(' ').length), 0);
  const margin = Math.min(MARGIN, widest);
  let untold = 0;
  const numbered = all.map((told) => {
    // The words may come from the rules of a run that anyone made.
    const line = { ...told, text: visible(told.text), picture: told.picture && visible(told.picture) };
    if (line.inner === undefined) return line;
    const numbers = line.inner === untold ? line.inner : `${untold}–${line.inner}`;
    untold = line.inner + 1;
    return { ...line, text: `${dim(`[${numbers}]`)} ${line.text}` };
  });
  return numbered.map((line) => printLine(line, margin)).join('\n');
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
