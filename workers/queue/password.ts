/** Where the password may be given, to keep it off the command line. */
export const PASSWORD_VARIABLE = 'BALANCELAB_QUEUE_PASSWORD';

/** Up to the last `@`, since a password that was not escaped may hold anything. */
const CREDENTIALS = /(rediss?:\/*)(.*)@/is;
const QUERY = /(rediss?:[^?]*)\?.*/is;

/** One word of a command, fit to print or store: a queue's URL in it keeps its user and loses its password. */
export function withoutPassword(word: string): string {
  const userOf = (credentials: string): string => /^([^:@/?]+:)/.exec(credentials)?.[1].concat('@') ?? '';
  const stripped = word.replace(CREDENTIALS, (_, scheme, credentials) => scheme + userOf(credentials));
  return stripped.replace(QUERY, '$1');
}

/** A message without the passwords of a command's words, for when it quotes one that was put in the wrong place. */
export function withoutPasswordsOf(words: readonly string[], message: string): string {
  const urls = words.flatMap((word) => /rediss?:.*/is.exec(word) ?? []);
  return urls.reduce((text, url) => text.replaceAll(url, () => withoutPassword(url)), message);
}
