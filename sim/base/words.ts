/** `A + B`, or `2× A` for clones. */
export function together(labels: readonly string[]): string {
  if (labels.some((label) => label !== labels[0])) return labels.join(' + ');
  return labels.length === 1 || labels[0] === '' ? labels[0] : `${labels.length}× ${labels[0]}`;
}

/** A key or a file's name as a label: `cardsLeft` and `cards-left` give `Cards left`. */
export function inWords(name: string): string {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[-_]+/g, ' ');
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}

/** The column that counts an action: `pin` gives `chosePin`. */
export const actionColumn = (action: string): string =>
  `chose ${action}`.replace(/[^\p{L}\p{N}]+(.?)/gu, (_, initial: string) => initial.toUpperCase());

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
