import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build } from 'esbuild';
import { writeKernel } from './kernel.js';
import { asCommonJs, asEntry } from './link.js';
import { writeNotices } from './notices.js';
import { writeParsedData } from './parse-data.js';
import { writeTypes } from './types.js';

/** A game's `kit.ts` becomes `balancelab/<game>`. */
const KITS = readdirSync('sim/games')
  .map((game) => [`games/${game}`, `sim/games/${game}/kit.ts`])
  .filter(([, kit]) => existsSync(kit));

/** Each file of dist/ that is started or imported by its name, and its source. */
const ENTRIES: Record<string, string> = {
  sim: 'sim/cli/main.ts',
  worker: 'workers/task.ts',
  'dashboard-task': 'dashboard/server/task-main.ts',
  index: 'library/index.ts',
  ...Object.fromEntries(KITS),
  'plugin-trial': 'sim/plan/plugin-trial.ts',
  'read-workbook': 'sim/files/sheets/workbook-process.ts',
  'kept-replay': 'sim/runs/kept-replay-thread.ts',
};

/** Packages with native code or worker files of their own. All others are bundled, which halves start-up time. */
const EXTERNAL = ['@duckdb/node-api', '@duckdb/node-bindings', 'esbuild', 'piscina'];

rmSync('dist', { recursive: true, force: true });
const [types, kernel] = [writeTypes(), writeKernel()];
const program = await build({
  entryPoints: ENTRIES,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: EXTERNAL,
  // BullMQ's encoder, without the native helper that its entry for Node looks for.
  alias: { msgpackr: './node_modules/msgpackr/index.js' },
  // Inlines small constants, and gives V8 less bytecode to count against its inlining budget.
  minifySyntax: true,
  write: false,
  metafile: true,
  logLevel: 'warning',
});
for (const { path, text } of program.outputFiles) {
  mkdirSync(dirname(path), { recursive: true });
  if (basename(dirname(path)) === 'chunks' || basename(path) === 'worker.cjs') writeFileSync(path, asCommonJs(text));
  else writeFileSync(path.replace(/\.cjs$/, '.js'), asEntry(text));
}
const pages = await build({
  entryPoints: ['dashboard/browser/app.tsx', 'dashboard/browser/report.tsx', 'dashboard/browser/style.css'],
  outdir: 'dist/browser',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox121', 'safari17.5'],
  metafile: true,
  logLevel: 'warning',
});
writeNotices('dist/THIRD-PARTY-NOTICES.txt', Object.keys({ ...program.metafile.inputs, ...pages.metafile.inputs }));
writeParsedData();
chmodSync('dist/sim.js', 0o755);
await Promise.all([types, kernel]);
