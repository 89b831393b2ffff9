import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../sim/base/errors.js';
import { asShown } from '../../sim/reports/shown-names.js';
import { reworded } from '../page-words.js';
import type { ACTIONS, READS } from '../server/routes/index.js';
import { href, type Params } from './location.js';

type Reads = typeof READS;
type Actions = typeof ACTIONS;

export type Data<Name extends keyof Reads> = Awaited<ReturnType<Reads[Name]>>;

export type Answer<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]>>;

export interface Loading<T> {
  /** The last answer, which while `busy` may be to an earlier question. */
  readonly data?: T | undefined;
  readonly error?: string | undefined;
  readonly busy: boolean;
}

async function call(address: string, options: RequestInit): Promise<string> {
  const response = await fetch(address, options).catch(() => {
    throw new Error('the dashboard is not answering; is "sim serve" still running?');
  });
  // Node itself turns this away, with no words.
  if (response.status === 431) throw new Error('there are too many edits for an address to hold; take some back');
  if (!response.ok) throw new Error((await response.json()).error);
  return response.text();
}

const parsed = <T>(text: string): T => (/--[a-z]|"sim /.test(text) ? reworded(JSON.parse(text)) : JSON.parse(text));

/** Changes whenever a designer's files do, so that every view asks afresh. */
export const Edition = createContext(0);

export async function post<Name extends keyof Actions>(
  name: Name,
  input: object,
  signal?: AbortSignal,
): Promise<Answer<Name>> {
  const headers = { 'Content-Type': 'application/json' };
  return parsed<Answer<Name>>(
    await call(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal }),
  );
}

/** Reads a route whenever `params` change, and again `every` so many milliseconds. `null` asks nothing. */
export function useData<Name extends keyof Reads>(
  name: Name,
  params: Params | null = {},
  every?: number,
): Loading<Data<Name>> & { reload(): void } {
  const address = params && href(`/api/${name}`, params);
  const [state, setState] = useState<{ address?: string; text?: string; data?: Data<Name>; error?: string }>({});
  const [loads, setLoads] = useState(0);
  const edition = useContext(Edition);
  const reload = (): void => setLoads((count) => count + 1);
  useEffect(() => {
    if (address === null) return;
    const left = new AbortController();
    const load = async (): Promise<void> => {
      if (left.signal.aborted) return;
      try {
        const text = await call(address, { signal: left.signal });
        // The same answer keeps the same state, so that polling redraws nothing.
        setState((old) =>
          old.address === address && old.text === text
            ? old.error === undefined
              ? old
              : { ...old, error: undefined }
            : { address, text, data: asShown(parsed(text)) },
        );
      } catch (error) {
        // One failed poll must not empty the page.
        if (!left.signal.aborted)
          setState((old) => ({ ...(old.address === address && old), address, error: messageOf(error) }));
      }
      if (every !== undefined) setTimeout(load, every);
    };
    load();
    return () => left.abort();
  }, [address, every, loads, edition]);
  if (address === null) return { busy: false, reload };
  const busy = state.address !== address;
  return { data: state.data, error: busy ? undefined : state.error, busy, reload };
}

const TYPING_MILLISECONDS = 120;

/**
 * Asks a question that is too long for an address, once its input has stopped changing. Only one is asked at a time,
 * and the last good answer stays through a refusal. `null` asks nothing.
 */
export function useAnswer<Name extends keyof Actions>(name: Name, input: object | null): Loading<Answer<Name>> {
  const edition = useContext(Edition);
  const question = input && JSON.stringify([input, edition]);
  const [state, setState] = useState<{ question?: string; data?: Answer<Name> | undefined; error?: string }>({});
  const [asking, setAsking] = useState(false);
  const busy = question !== null && state.question !== question;
  useEffect(() => {
    if (!busy || asking) return;
    const ask = async (): Promise<void> => {
      setAsking(true);
      const outcome = await post(name, input as object).then(
        (data) => ({ data }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      setState(({ data }) => ({ question, data, ...outcome }));
      setAsking(false);
    };
    const timer = setTimeout(ask, state.question === undefined ? 0 : TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [question, busy, asking]);
  if (question === null) return { busy: false };
  return { data: state.data, error: busy ? undefined : state.error, busy };
}

/** Something that the user sets off, with its result or why it failed. */
export function useAction<T>(): Loading<T> & { run(work: () => Promise<T>): Promise<void> } {
  const [state, setState] = useState<Loading<T>>({ busy: false });
  const run = async (work: () => Promise<T>): Promise<void> => {
    setState({ busy: true });
    try {
      setState({ busy: false, data: await work() });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  };
  return { ...state, run };
}

type RunSummary = Data<'runs'>[number];

export type SoundRun = Exclude<RunSummary, { status: 'damaged' }>;

/** What every view is given. */
export interface ViewProps {
  readonly query: URLSearchParams;
  readonly games: Data<'catalogue'>;
  /** Newest first, and kept up to date. */
  readonly runs: readonly SoundRun[];
  readonly damaged: readonly Exclude<RunSummary, SoundRun>[];
  /** The run in the address. A view that needs one is given the latest if there is none; any other, an empty text. */
  readonly run: string;
}
