import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { balanceOf } from '../../sim/reports/balance.js';
import { lengthsOf } from '../../sim/reports/games-sql.js';
import type { StoredRun } from '../../sim/store/runs.js';
import { BROWSER_FILES, page } from './page.js';

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

const asHtml = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const built = (name: string): string => readFileSync(join(BROWSER_FILES, name), 'utf8');

/** A run's findings, its Balance view and any title odds, as one file, which needs no server and fetches nothing. */
export async function reportPage(run: StoredRun): Promise<string> {
  const data = { ...balanceOf(run), lengths: await lengthsOf(run) };
  const concerns = data.attention?.concerns.map(({ headline }) => `${headline}.`) ?? [];
  return page({
    title: asHtml(`${data.description.title} ${data.mode}: balance report`),
    head: `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n<style>${built('style.css')}</style>`,
    body: [
      `<noscript>${asHtml([...concerns, data.verdict.balance].join(' '))} The charts need JavaScript.</noscript>`,
      `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
      `<script>${built('report.js')}</script>`,
    ].join('\n'),
  });
}
