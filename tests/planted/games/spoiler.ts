// Paper beats rock 60 times in 100. A bomb wins 10 games in 100 and its rival 3, and in the rest both lose.
import { defineGame } from 'balancelab';

export default defineGame({
  builds: { traits: { hand: ['rock', 'paper', 'bomb'] } },
  start: (players) => ({ hands: players.map(({ hand }) => hand) }),
  step({ hands }, table) {
    const [roll, bomb] = [table.roll(100), hands.indexOf('bomb')];
    if (bomb >= 0) return { top: roll <= 10 ? [bomb] : roll <= 13 ? [1 - bomb] : [] };
    return { top: [hands.indexOf(roll <= 60 ? 'paper' : 'rock')] };
  },
});
