// The bundler inlines plain numbers only from a file that imports nothing.
export const BLACK = 0;
export const WHITE = 1;
export const YELLOW = 2;
export const RED = 3;

/** The colour and the face of a cell with no die in it. */
export const EMPTY = -1;

export const COLOUR_NAMES = ['Black', 'White', 'Yellow', 'Red'] as const;
