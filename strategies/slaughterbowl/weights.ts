// What things are worth, loosely in points. The odds come from the rules in force, but these weights were tuned by
// playing the two strategies against each other, with the default team and rules.

export const TEAM_WEIGHTS = {
  /** A Black pip above the floor, and how much the next shot's own odds add to that. */
  blackPip: 0.47,
  nextShot: 0.12,
  /** A White die beyond those that the floor covers, for each try left, and how much the next try's own odds add. */
  whiteDie: 0.088,
  nextTry: 0.89,
  /** Added to the number of White dice that the floor covers on average, to give those not worth removing. */
  spareWhites: -0.4,
  /** A Black pip under the floor, which leaves room for the GM's next Black die. */
  headroom: 0.057,
  /** Taking a Yellow die, and how much less it is worth for each one already in the hand. */
  takingYellow: 0.37,
  fullHand: 0.3,
  /** The share of that worth for a player who cannot score. */
  poorScorer: 0.1,
  /** Opening a Yellow die that is closed in. */
  unearthing: 0.24,
  /** Keeping a Yellow die, as a share of what a try would bring once White is thinned. */
  keptYellow: 0.72,
  /** How much of that a lead in the second half takes away, as the team hurries to end the game. */
  haste: 0.18,
  /** Taking a turn to score, which has to be done some time. */
  tempo: 0.35,
  /** A turn that does nothing. */
  idling: -0.5,
  /** A failed test, as a multiple of the shot that it gives away. */
  failure: 2.2,
  /** What a test is for, when morale might save it. */
  testPrize: 0.061,
  /** An injury of the player's own choosing. */
  injury: 0.2,
  /** A point of morale, for each Yellow die left in the half. */
  morale: 0.16,
  /** A condition, for each Yellow die left in the game. */
  condition: 0.15,
  /** What it takes to make an extra die better than waiting to reroll. */
  patience: 0.33,
};

export const GM_WEIGHTS = {
  /** A lasting Black pip above the floor, and a White die that tells, for each try that it will meet. */
  blackPip: 0.088,
  whiteDie: 0.031,
  /** The extra shots of a longer half, as a share of the present one. */
  longerHalf: 0.54,
  /** How much a longer game is wanted when behind, and feared when ahead. */
  chase: 0.34,
  /** A die that the team cannot reach yet. */
  shelter: 0.016,
  /** A die off a player's best stat, for each Yellow die left in the half. */
  lostDie: 0.038,
  /** An injury to a stat that he can do without. */
  bruise: 0.022,
};
