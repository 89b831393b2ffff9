/** Quotes a word for a command that the user may paste. Double quotes work in every shell, for all but a few signs. */
export function shellWord(word: string): string {
  if (/^[\w./:=,+@-]+$/.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
