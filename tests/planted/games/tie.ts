// Owls and foxes are level, and each beats hares 70 times in 100 and mice 90. Hares beat mice 70 times in 100.
import { defineGame } from 'balancelab';

const RANK = { owl: 2, fox: 2, hare: 1, mouse: 0 };

export default defineGame({
  rules: { step: 20 },
  builds: { traits: { beast: ['owl', 'fox', 'hare', 'mouse'] } },
  start: ([one, other]) => ({ lead: RANK[one.beast] - RANK[other.beast] }),
  step: ({ lead }, table, { step }) => ({ top: [table.roll(100) <= 50 + step * lead ? 0 : 1] }),
});
