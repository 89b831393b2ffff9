// A hero beats a rat 9 times in 10 and a dragon 3 in 10, and 2 in 10 less with a stick. Only the monster bites.
import { defineGame, defineMode } from 'balancelab';

const kind = (noun, key, values) => ({
  noun,
  space: { stats: [], traits: [{ key, values, default: values[0] }] },
  roster: values.map((value) => ({ name: value, [key]: value })),
  rosterIsDefault: true,
});
const strategies = {
  plain: { description: 'The first option.', create: () => ({ choose: (_, options) => options[0] }) },
};

const hunt = defineMode({
  description: 'One hero against one monster.',
  builds: kind('hero', 'weapon', ['sword', 'stick']),
  strategies,
  opponents: { builds: kind('monster', 'breed', ['rat', 'dragon']), strategies },
  create: () => ({
    actions: ['swing', 'bite', 'flee'],
    start: ([hero, monster]) => ({ weapon: hero.members[0].weapon, breed: monster.members[0].breed }),
    step({ weapon, breed }, table) {
      table.choose(0, ['swing', 'flee']);
      table.choose(1, ['bite', 'flee']);
      return { top: [table.roll(10) <= (breed === 'rat' ? 9 : 3) - (weapon === 'stick' ? 2 : 0) ? 0 : 1] };
    },
  }),
});

export default defineGame({ modes: { hunt } });
