import { command } from '../command.js';

export default [command('run slaughterbowl --games 1e6', { c: 200, megabytes: 400 })];
