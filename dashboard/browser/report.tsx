// The page that `sim export` writes: the Balance view, with its data inside it and no links to follow.
import { render } from 'preact';
import { Frame } from './parts/frame.js';
import { BalanceReport } from './views/balance/report.js';

const balance = JSON.parse(document.getElementById('data')?.textContent ?? '');

render(
  <Frame>
    <BalanceReport balance={balance} gamesLink={() => undefined} />
  </Frame>,
  document.body.appendChild(document.createElement('div')),
);
