// A process that runs the built program for one command after another, so that it is loaded and compiled only once.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const SIM = process.argv[2];
const require = createRequire(SIM);
const piscina = require('piscina');

/** Pools of one thread that earlier commands have done with, by their options. */
const spare = new Map();

class KeptPiscina extends piscina.Piscina {
  unanswered = 0;

  run(...args) {
    this.unanswered++;
    return super.run(...args).finally(() => this.unanswered--);
  }

  async destroy() {
    if (this.unanswered > 0 || this.threads.length !== 1 || spare.has(this.key)) return super.destroy();
    for (const event of ['error', 'message', 'workerDestroy']) this.removeAllListeners(event);
    this.threads[0].unref();
    spare.set(this.key, this);
  }
}

function Piscina(options) {
  const key = JSON.stringify(options);
  const pool = spare.get(key) ?? Object.assign(new KeptPiscina(options), { key });
  spare.delete(key);
  return pool;
}
require.cache[require.resolve('piscina')].exports = { Piscina };

const printed = { stdout: [], stderr: [] };
for (const [name, pieces] of Object.entries(printed)) {
  process[name]._writev = null;
  process[name]._write = (piece, encoding, done) => {
    pieces.push(Buffer.from(piece, encoding));
    done();
  };
}
const textOf = (pieces) => Buffer.concat(pieces.splice(0)).toString();

let commands = 0;

process.on('message', async ({ folder, args }) => {
  const began = performance.now();
  process.uptime = () => (performance.now() - began) / 1000;
  process.argv = [process.execPath, SIM, ...args];
  process.chdir(folder);
  // A command ends as its own process would, when nothing is left to wait for.
  process.channel.unref();
  let finished = false;
  process.once('beforeExit', () => {
    if (!finished) throw new Error('the command waits for something that will never come');
    process.channel.ref();
    // Windows cannot remove a folder that a process is in.
    process.chdir(home);
    process.send({ status: process.exitCode ?? 0, stdout: textOf(printed.stdout), stderr: textOf(printed.stderr) });
    process.exitCode = undefined;
    process.removeAllListeners('exit');
    for (const stream of [process.stdout, process.stderr])
      stream.removeAllListeners('error').removeAllListeners('unpipe');
  });
  await import(`${pathToFileURL(SIM)}?${commands++}`);
  finished = true;
});
const home = process.cwd();
process.on('disconnect', () => process.exit());
