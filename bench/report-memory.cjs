if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => process.stderr.write(`\n${process.resourceUsage().maxRSS}\n`));
}
