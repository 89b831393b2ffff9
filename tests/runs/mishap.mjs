// Loaded before the program, to bring a mishap upon it at an exact point of its progress: MISHAP is KIND:WRITE:SHARE.
// It comes at the given write to the run's folder, when that share of the file's bytes is on the disk.
// Write 0 is the moment that an export begins its file.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { constants } from 'node:os';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const [kind, moment, share] = process.env.MISHAP.split(':');
  const [rename, write, now] = [fs.renameSync, fs.writeFileSync, performance.now.bind(performance)];
  const threads = [];
  let writes = 0;
  process.on('worker', (thread) => threads.push(thread));
  // Time flies, so that every batch is a part and even a short run has many.
  performance.now = () => now() * 1e7;

  // A file is written in many pieces, so it is cut back to that share just before it would be renamed.
  fs.renameSync = (file, finalName) => {
    // Two tries in three meet a reader that holds the file.
    if (kind === 'held' && ++writes % 3 !== 0) throw Object.assign(new Error('held'), { code: 'EPERM' });
    const due = kind !== 'held' && `${file}`.endsWith('.tmp') && ++writes >= Number(moment);
    if (due && (kind === 'full' || writes === Number(moment))) {
      const contents = fs.readFileSync(file);
      fs.truncateSync(file, Math.floor(contents.length * Number(share)));
      if (kind === 'full') throw Object.assign(new Error('full'), { code: 'ENOSPC', errno: -constants.errno.ENOSPC });
      if (kind === 'crash') for (const thread of threads) thread.terminate();
      else process.kill(process.pid, kind);
      fs.writeFileSync(file, contents);
    }
    rename(file, finalName);
  };
  fs.writeFileSync = (file, ...rest) => {
    write(file, ...rest);
    if (moment === '0' && `${file}`.endsWith('.tmp')) process.kill(process.pid, kind);
  };
  syncBuiltinESMExports();
}
