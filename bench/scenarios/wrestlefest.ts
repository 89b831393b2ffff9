import { command } from '../command.js';

export default [
  command('run --games 1e6', { c: 4, megabytes: 400, bytesPerGame: 32 }),
  command('run --games 1e7 --strategy steady', { c: 20, megabytes: 400, bytesPerGame: 32 }),
  command('--help', { c: 0.3 }),
];
