// examples/pig.ts in boardgame.io, both sides holding at 20: one thread, nothing stored. `node pig.cjs 300`
const { Client } = require('boardgame.io/client');

const GOAL = 100;

const pig = {
  setup: () => ({ scores: [0, 0], pot: 0 }),
  disableUndo: true,
  moves: {
    roll({ G, events, random }) {
      const die = random.D6();
      G.pot = die === 1 ? 0 : G.pot + die;
      if (die === 1) events.endTurn();
    },
    hold({ G, ctx, events }) {
      G.scores[ctx.currentPlayer] += G.pot;
      G.pot = 0;
      events.endTurn();
    },
  },
  endIf: ({ G, ctx }) => (G.scores[ctx.currentPlayer] + G.pot >= GOAL ? { winner: ctx.currentPlayer } : undefined),
};

function play(seed) {
  const client = Client({ game: { ...pig, seed }, numPlayers: 2, debug: false });
  for (let state = client.getState(); ; state = client.getState()) {
    if (state.ctx.gameover) return state.ctx.turn;
    if (state.G.pot < 20) client.moves.roll();
    else client.moves.hold();
  }
}

const games = Number(process.argv[2]);
let turns = 0;
for (let seed = 0; seed < games; seed++) turns += play(seed);
console.log(JSON.stringify({ meanTurns: turns / games }));
