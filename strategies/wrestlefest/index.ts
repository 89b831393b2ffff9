import { defineGame, defineMode } from '../../sim/api/index.js';
import { cage, eliminator, royale, season, singles, tag, wrestlefest } from '../../sim/games/wrestlefest/index.js';
import { boutHabit, royaleHabit } from './habits.js';
import { royaleTactician } from './royale-tactician.js';
import { matchmaker, type Style, uniformManager } from './season.js';
import { tactician } from './tactician.js';

const inBouts = { tactician, steady: boutHabit('normal'), ropes: boutHabit('ropes'), flyer: boutHabit('aerial') };
const inRoyales = {
  tactician: royaleTactician,
  steady: royaleHabit('normal'),
  ropes: royaleHabit('ropes'),
  flyer: royaleHabit('aerial'),
};

const styleOf = (name: keyof typeof inBouts): Style => ({ name, bout: inBouts[name], royale: inRoyales[name] });
const inSeasons = {
  matchmaker: matchmaker(styleOf('tactician')),
  uniform: uniformManager(styleOf('tactician')),
  steady: uniformManager(styleOf('steady')),
  ropes: uniformManager(styleOf('ropes')),
  flyer: uniformManager(styleOf('flyer')),
};

export default defineGame({
  ...wrestlefest,
  modes: {
    singles: defineMode({ ...singles, strategies: inBouts }),
    eliminator: defineMode({ ...eliminator, strategies: inBouts }),
    cage: defineMode({ ...cage, strategies: inBouts }),
    tag: defineMode({ ...tag, strategies: inBouts }),
    royale: defineMode({ ...royale, strategies: inRoyales }),
    season: defineMode({ ...season, strategies: inSeasons }),
  },
});
