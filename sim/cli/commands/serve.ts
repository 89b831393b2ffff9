import { once } from 'node:events';
import type { Command } from 'commander';
import { LIMITS, STRICT_VARIABLE } from '../../../dashboard/server/limits.js';
import { addStrictFlag, type CommonFlags, dataFolder, repeatable, whole, withCommonFlags } from '../flags.js';
import { output } from '../output.js';
import { interruptibly } from '../playing.js';

const DEFAULT_PORT = 4747;

interface ServeFlags extends CommonFlags {
  readonly port?: number;
  readonly plugin?: string[];
  readonly querySeconds?: number;
  readonly strict?: boolean;
}

export function addServe(program: Command): void {
  const portHelp = `the port on 127.0.0.1; 0 takes any free one (default: ${DEFAULT_PORT})`;
  const secondsHelp = `how long a query in the SQL view may take (default: ${LIMITS.query.seconds})`;
  const command = program
    .command('serve')
    .description('open the dashboard: charts, comparisons, rule changes, replays and SQL')
    .option('--port <n>', portHelp, whole('--port', 0, 65_535))
    .option(
      '--plugin <file>',
      'a game or strategy of your own for pages to play, reloaded when saved; repeatable',
      repeatable,
    )
    .option('--query-seconds <n>', secondsHelp, whole('--query-seconds', 1, 3600));
  withCommonFlags(addStrictFlag(command), ['sim serve', 'sim serve --port 8080 --data playtests']).action(serve);
}

async function serve(flags: ServeFlags): Promise<void> {
  const { startDashboard } = await import('../../../dashboard/server/server.js');
  const { port = DEFAULT_PORT, querySeconds = LIMITS.query.seconds } = flags;
  const data = dataFolder(flags);
  if (flags.strict) process.env[STRICT_VARIABLE] = '1';
  const { url, close } = await startDashboard({ data, port, querySeconds, plugins: flags.plugin });
  await interruptibly(async (signal) => {
    const stopped = once(signal, 'abort');
    const text = `The dashboard is at ${url}\nIt shows the runs in ${data}. Ctrl-C stops it.`;
    await output(flags, { url, data }, () => text);
    await stopped;
    await close();
  });
}
