/** A word without its letter case, spaces and punctuation, so that `Tag team` and `tagTeam` are alike. */
export function loose(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** The valid spelling of what was written: itself, or else the only one that is loosely the same. */
export function spelt(written: string, valid: readonly string[]): string | undefined {
  if (valid.includes(written)) return written;
  const word = loose(written);
  // A sign or a point changes a number.
  const alike = /\p{L}/u.test(word) ? valid.filter((each) => loose(each) === word) : [];
  return new Set(alike).size === 1 ? alike[0] : undefined;
}

/** `attacks.doubleTeam` has the words attack, double and team. */
export function wordsOf(text: string): string[] {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<=..)s$/, ''));
}
