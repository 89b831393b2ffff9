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
  /** Keeping a bennie or a bonus die, for each try left in the game. */
  spare: 0.1,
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

/** In points of the chance to win one Game Day. */
export const ROAD_WEIGHTS = {
  /** What the team can bring to a game: each bennie, bonus die and point of morale, and each die saved by sleep. */
  bennie: 9,
  bonusDie: 6,
  morale: 16,
  sleep: 12,
  /** A player's first condition. */
  condition: 14,
  /** How much a game counts that cannot change whether the team qualifies. */
  deadGame: 0.3,
  /** For each stop ahead: a rank of an indulgence, money to spend on crew, and a first level of crew. */
  rank: 0.3,
  coin: 0.5,
  crew: { travel: 3, scout: 3, fans: 2, lodging: 2, helping: 1 },
  /** For each game: a point of Smile, of any play stat, and of the best stat for scoring or for defending. */
  smile: 2,
  spareStat: 0.5,
  bestStat: 4,
  /** The share of a stat's worth that practice can claim, as wins would have bought it in the end. */
  practice: 0.5,
  /** Meeting the goals of the whole team. */
  goal: 15,
  /** On the field, and so in points scored: what a condition costs after the game in which it is taken. */
  lingering: 0.3,
} as const;
