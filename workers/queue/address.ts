import { InputError } from '../../sim/base/errors.js';
import { parseWhole } from '../../sim/base/numbers.js';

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

const TIMEOUT_VARIABLE = 'BALANCELAB_QUEUE_SECONDS';
const DEFAULT_TIMEOUT_SECONDS = 15;
const DEFAULT_PORT = 6379;

export interface QueueAddress {
  /** The URL without its password. */
  readonly shown: string;
  /** How many seconds of silence mean that Redis, or a worker, is gone. */
  readonly timeoutSeconds: number;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly secure: boolean;
  readonly username: string | undefined;
  readonly password: string | undefined;
}

/** Reads the value of `--queue`. No refusal quotes it, because a mistyped URL may have its password anywhere. */
export function parseAddress(text: string, env: NodeJS.ProcessEnv = process.env): QueueAddress {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !/^rediss?:$/.test(url.protocol) || url.hostname === '' || url.port === '0') refuse();
  if (!/^(\/\d{0,5})?$/.test(url.pathname) || /[?#]/.test(text)) refuse();
  // As in redis-cli, a lone word before the @ is a password.
  const [user, password] = /\/\/[^:@]*:.*@/s.test(text) ? [url.username, url.password] : ['', url.username];
  const timeout = env[TIMEOUT_VARIABLE];
  return {
    shown: withoutPassword(text),
    timeoutSeconds: timeout ? parseWhole(TIMEOUT_VARIABLE, timeout, 1, 3600) : DEFAULT_TIMEOUT_SECONDS,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || DEFAULT_PORT),
    db: Number(url.pathname.slice(1)),
    secure: url.protocol === 'rediss:',
    username: unescaped(user) || undefined,
    password: unescaped(password) || env[PASSWORD_VARIABLE] || undefined,
  };
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return refuse();
  }
}

function refuse(): never {
  throw new InputError(
    '--queue must be redis://[[user]:password@]host[:port][/database], or rediss:// for TLS; ' +
      `a password with / ? # or % in it is best given in ${PASSWORD_VARIABLE}`,
  );
}
