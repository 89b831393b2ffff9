import { command } from '../command.js';

export default [
  command('compare --to-set bruteForce.hits=2 --seed 1', { c: 10 }),
  command('sweep --vary bruteForce.hits=0..9 --seed 1', { c: 30 }),
  command('robust --seed 1', { c: 100 }),
];
