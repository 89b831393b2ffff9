import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Express, RequestHandler } from 'express';
import express from 'express';
import { InputError } from '../../sim/base/errors.js';
import { systemCause } from '../../sim/base/system-errors.js';
import { listRuns } from '../../sim/store/runs.js';
import { answerFailure, ownPagesOnly, Refusal, withoutFolders } from './errors.js';
import { LIMITS } from './limits.js';
import { BROWSER_FILES, page } from './page.js';
import { Registered } from './registered.js';
import { ACTIONS, READS } from './routes/index.js';
import type { Route } from './routes/route.js';
import { withEdition } from './saves/edition.js';
import { Services } from './services.js';

const HOST = '127.0.0.1';

const APP_PAGE = page({
  title: 'balancelab',
  head: '<link rel="stylesheet" href="/assets/style.css">\n<script defer src="/assets/app.js"></script>',
  body: '<noscript>The dashboard needs JavaScript.</noscript>',
});

interface DashboardOptions {
  /** The folder that holds runs. */
  readonly data: string;
  readonly port: number;
  readonly querySeconds: number;
  /** The only files of a designer's that pages may play. They are read again whenever they are saved. */
  readonly plugins?: readonly string[] | undefined;
}

export async function startDashboard({ data, port, querySeconds, plugins }: DashboardOptions) {
  // A folder that cannot be read is better refused now than on every page.
  listRuns(data);
  const registered = await Registered.load(plugins);
  const services = new Services(data, registered, querySeconds);
  // An address holds every edit to the rules, and every choice in a game.
  const server = createServer({ maxHeaderSize: LIMITS.requestBytes }, appFor(services));
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    registered.close();
    await services.close();
    throw new InputError(`cannot use port ${port}: ${systemCause(error)}; choose another with --port`);
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    /** Stops serving. Runs that are going keep the games that they have played. */
    async close(): Promise<void> {
      server.close().closeAllConnections();
      registered.close();
      await services.close();
    },
  };
}

function appFor(services: Services): Express {
  const handlerOf =
    (route: Route): RequestHandler =>
    async (request, response) => {
      const input = request.method === 'POST' ? request.body : request.query;
      if (input === undefined) throw new Refusal(415, 'the request must have a JSON body');
      const gone = new AbortController();
      response.on('close', () => gone.abort());
      const answer = withEdition(services.registered.edition, () => route(input, services, gone.signal));
      response.json(await answer);
    };

  const app = express().disable('x-powered-by');
  app.set('json replacer', withoutFolders(services.data));
  app.use(ownPagesOnly);
  // Base 64 makes a file a third longer.
  app.use(['/api/read-roster', '/api/read-rules'], express.json({ limit: 1.5 * LIMITS.fileBytes }));
  app.use(express.json({ limit: LIMITS.requestBytes }));
  for (const [name, route] of Object.entries(READS)) app.get(`/api/${name}`, handlerOf(route));
  for (const [name, route] of Object.entries(ACTIONS)) app.post(`/api/${name}`, handlerOf(route));
  app.use('/assets', express.static(BROWSER_FILES));
  // The page itself knows which views there are.
  app.get('/{:view}', (_request, response) => response.send(APP_PAGE));
  app.use((request) => {
    throw new Refusal(404, `there is nothing at ${request.method} ${request.path}`);
  });
  return app.use(answerFailure);
}
