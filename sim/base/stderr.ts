/** Clears the line that any progress is shown on. */
export const CLEAR_LINE = '\r\x1b[K';

/** On a terminal, a message takes the place of any progress shown, which is then drawn again below. */
export function sayAtOnce(message: string): void {
  console.error(`${process.stderr.isTTY ? CLEAR_LINE : ''}${message}`);
}
