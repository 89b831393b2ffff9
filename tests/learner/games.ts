// Small games whose best play is known.

/** Two dice-offs in three are lost by `safe`. But `trick` always wins when the sign is `moon`, and always loses otherwise. */
export const TRICK = {
  start: () => ({ sign: 'none', noise: 0 }),
  step(state, table) {
    state.sign = ['sun', 'moon', 'star'][table.roll(3) - 1];
    state.noise = table.roll(20);
    const seat = table.roll(2) - 1;
    if (table.choose(seat, ['safe', 'trick']) === 'safe') return { top: [table.roll(2) - 1] };
    return { top: [state.sign === 'moon' ? seat : 1 - seat] };
  },
  actions: ['safe', 'trick'],
  strategies: { plain: () => 'safe' },
};

/** Against `plain`: it is asked in half of the games, and gains a half in a third of those. */
export const TRICK_BEST = 0.5 + 1 / 12;

/** One seat names the face of a die, which `hide` puts in the state and `show` would read back. */
export const naming = (hide) => ({
  seats: 1,
  start: () => ({}),
  step(state, table) {
    const face = table.roll(4);
    hide(state, face, table);
    return { top: table.choose(0, [1, 2, 3, 4]) === face ? [0] : [] };
  },
});

/** Nim with one heap, in which taking the last wins: the first player wins unless the heap is a multiple of four. */
export const NIM = `export default {
  rules: { heap: 10, most: 3 },
  start: (_players, rules) => ({ heap: rules.heap, turn: 0 }),
  step(state, table, rules) {
    state.heap -= table.choose(state.turn, [1, 2, 3, 4].filter((take) => take <= Math.min(rules.most, state.heap)));
    if (state.heap === 0) return { top: [state.turn] };
    state.turn = 1 - state.turn;
  },
  copy: (state) => ({ ...state }),
  key: ({ heap, turn }) => 2 * heap + turn,
  strategies: { greedy: (_state, options) => options.at(-1), perfect: ({ heap }, options, _me, { rules }) => options[(heap % (rules.most + 1) || 1) - 1] },
};`;
