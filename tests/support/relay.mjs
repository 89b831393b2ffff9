// A thread that talks to the resident process, while the test's own thread waits as it would in `spawnSync`.
import { fork } from 'node:child_process';
import { workerData } from 'node:worker_threads';

const { sim, env, port, answered } = workerData;

function answer(result) {
  port.postMessage(result);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

let resident;

function start() {
  const child = fork(new URL('resident.mjs', import.meta.url), [sim], { env, execArgv: [], silent: true });
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  child.on('close', (status, signal) => {
    resident = undefined;
    answer({ status: null, stdout: '', stderr: `the resident process ended with ${signal ?? status}: ${stderr}` });
  });
  return child.on('message', answer);
}

port.on('message', (command) => {
  resident ??= start();
  resident.send(command);
});
