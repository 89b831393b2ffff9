export type WordFinder = (word: string) => number;

const finders = new Map<string, WordFinder>();

/**
 * An `indexOf` for one list of words, written out as a `switch`: V8 compares with a literal in one instruction, and
 * with an item of an array in a dozen. The words enter the text only as quoted literals.
 */
export function wordFinderFor(words: readonly string[]): WordFinder {
  const cases = words.map((word, position) => `case ${JSON.stringify(word)}: return ${position};`);
  const source = `switch (word) { ${cases.join(' ')} default: return -1; }`;
  const finder = finders.get(source) ?? (new Function('word', source) as WordFinder);
  finders.set(source, finder);
  return finder;
}
