import { command } from '../command.js';

export default [command('run wrestlefest --mode season --games 1e5', { c: 60, megabytes: 500 })];
