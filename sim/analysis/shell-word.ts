const { process, navigator } = globalThis as { process?: { platform: string }; navigator?: { platform: string } };
const ON_WINDOWS = /^win/i.test((process ?? navigator)?.platform ?? '');

/** Quotes a word for a command that the user may paste. */
export const shellWord = (word: string): string => (ON_WINDOWS ? windowsWord : posixWord)(word);

/** Double quotes work in every shell, for all but a few signs. */
export function posixWord(word: string): string {
  if (/^[\w./:=,+@-]+$/.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** For cmd, which has no single quotes, and PowerShell, which reads a bare comma as a list. */
export function windowsWord(word: string): string {
  if (/^[\w./\\:=+-]+$/.test(word)) return word;
  // A backslash escapes only where a quote follows.
  return `"${word.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""')}"`;
}
