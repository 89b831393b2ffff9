// Fitting a label into the room that a chart has for it.

/** The width of the widest of some texts. */
type Ruler = (texts: readonly string[]) => number;

/** Cuts the middle from a text that is too wide, since labels tend to differ at their ends. */
export function shortened(text: string, width: number, ruler: Ruler): string {
  const letters = [...text];
  let shown = text;
  for (let kept = letters.length - 1; kept > 2 && ruler([shown]) > width; kept--) {
    shown = `${letters.slice(0, Math.ceil(kept / 2)).join('')}…${letters.slice(-Math.floor(kept / 2)).join('')}`;
  }
  return shown;
}

/**
 * Where a label may break, from the best: between the two of a pair, between a name and what follows it, at any space.
 */
const BREAKS = [/ (?=(?:v|→|over|against|beats) )/g, /(?<=:) | (?=[([+])/g, / /g];

/** A label that is too wide takes two lines. Each of "A v B" has its own, so that no cut can join the two names. */
export function linesOf(label: string, width: number, ruler: Ruler): string[] {
  if (ruler([label]) <= width) return [label];
  const [inPair, ...others] = BREAKS.map((pattern) =>
    [...label.matchAll(pattern)]
      .map(({ index }) => [label.slice(0, index), label.slice(index + 1)])
      .sort((a, b) => ruler(a) - ruler(b))
      .at(0),
  );
  const lines = inPair ?? others.find((each) => each && ruler(each) <= width) ?? others.at(-1) ?? [label];
  return lines.map((line) => shortened(line, width, ruler));
}
