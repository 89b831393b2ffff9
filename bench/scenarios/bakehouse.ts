import { command } from '../command.js';

export default [command('run bakehouse --games 1e6', { c: 12, megabytes: 400 })];
