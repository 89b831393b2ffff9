import { defineGame, defineMode } from '../../sim/engine/definition.js';
import { cage, eliminator, royale, singles, tag, wrestlefest } from '../../sim/games/wrestlefest/index.js';
import { boutHabit, royaleHabit } from './habits.js';
import { royaleTactician } from './royale-tactician.js';
import { tactician } from './tactician.js';

const inBouts = { tactician, steady: boutHabit('normal'), ropes: boutHabit('ropes'), flyer: boutHabit('aerial') };
const inRoyales = {
  tactician: royaleTactician,
  steady: royaleHabit('normal'),
  ropes: royaleHabit('ropes'),
  flyer: royaleHabit('aerial'),
};

export default defineGame({
  ...wrestlefest,
  modes: {
    singles: defineMode({ ...singles, strategies: inBouts }),
    eliminator: defineMode({ ...eliminator, strategies: inBouts }),
    cage: defineMode({ ...cage, strategies: inBouts }),
    tag: defineMode({ ...tag, strategies: inBouts }),
    royale: defineMode({ ...royale, strategies: inRoyales }),
  },
});
