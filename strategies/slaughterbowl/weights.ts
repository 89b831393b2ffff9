// What things are worth, in points. The odds come from the rules in force; these were tuned by self-play on the defaults.

export const TEAM_WEIGHTS = {
  /** A Black pip above the floor, and how much the next shot's own odds add to that. */
  blackPip: 0.03,
  nextShot: 0.7,
  /** A White die beyond those that the floor covers, and how much the next try's own odds add to that. */
  whiteDie: 0.2,
  nextTry: 0.4,
  /** White dice that are not worth removing, beyond those that the floor covers. */
  spareWhites: -0.5,
  /** Taking a Yellow die, and how much less it is worth for each one already in the hand. */
  takingYellow: 0.25,
  fullHand: 0.05,
  /** Opening a Yellow die that is closed in. */
  unearthing: 0.05,
  /** Keeping a Yellow die, as a share of what a try would bring once White is thinned. */
  keptYellow: 0.6,
  /** How much of that a lead in the second half takes away, as the team hurries to end the game. */
  haste: 0.15,
  /** Taking a turn to score, which has to be done some time. */
  tempo: 0.05,
  /** A turn that does nothing. */
  idling: -0.2,
  /** A failed test, as a share of the shot that it gives away. */
  failure: 1,
  /** What a test is for, when morale might save it. */
  testPrize: 0.3,
  injury: 0.1,
  /** A point of morale, for each Yellow die left in the half. */
  morale: 0.1,
  /** A condition, for each Yellow die left in the game. */
  condition: 0.1,
  /** What it takes to make an extra die better than waiting to reroll. */
  patience: 0.1,
};

export const GM_WEIGHTS = {
  /** A lasting Black pip above the floor, and a White die that tells, for each try that it will meet. */
  blackPip: 0.04,
  whiteDie: 0.08,
  /** A Yellow die given away, as a share of what a try would bring. */
  gift: 1,
  /** The extra shots of a longer half, as a share of the present one. */
  longerHalf: 0.4,
  /** How much a longer game is wanted when behind, and feared when ahead. */
  chase: 0.2,
  /** A die that the team cannot reach yet. */
  shelter: 0.03,
  /** A die off a player's best stat, for each Yellow die left in the half. */
  lostDie: 0.06,
  /** An injury to a stat that he can do without. */
  bruise: 0.01,
};
