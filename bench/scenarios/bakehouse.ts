import { command } from '../command.js';

export default [
  command('run bakehouse --games 1e6', { c: 8, megabytes: 400 }),
  command('run bakehouse --mode tour --games 1e5', { c: 40, megabytes: 500 }),
];
