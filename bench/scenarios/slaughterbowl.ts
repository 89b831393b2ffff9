import { command } from '../command.js';

export default [
  command('run slaughterbowl --games 1e6', { c: 100, megabytes: 400 }),
  command('run slaughterbowl --mode season --games 1e4', { c: 20, megabytes: 500 }),
];
