// A WrestleFest strategy, to change into your own. It is asked at every decision, and gives one of `options`.
// It may read the state but not write to it. For chance, use `me.dice.roll(6)`, never Math.random.
import { defineBoutStrategy } from 'balancelab/wrestlefest';

export default defineBoutStrategy({
  description: 'Wears the other wrestler down, then goes for the finish.',

  // A number to follow the file's name, as in --strategy ./mine.ts:6
  parameters: { patience: { description: 'hits to land before a pin or hold', default: 4, min: 0, max: 100 } },

  choose(bout, options, _me, { parameters }) {
    const ripe = bout.defender.hits >= parameters.patience;
    if (ripe && options.includes('pin')) return 'pin';
    if (ripe && options.includes('submission')) return 'submission';
    // Under the rule immediatePin, the only way to turn down a finish.
    if (options.includes('followUp')) return 'followUp';
    return bout.attacker.hits > bout.defender.hits ? 'aerial' : 'normal';
  },
});
