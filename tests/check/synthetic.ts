import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { driftQuestion, looksUpTo, makesBaseline, SequentialTest, zForLooks } from '../../sim/stats/sequential-test.js';

/** Outcomes with known means, drawn millions at a time, and put through the steps that `sim check` takes. */
export function syntheticGames(seed) {
  const dice = new SeededDice(seed, 0, 0);
  const uniform = () => (dice.roll(2 ** 16) - 1 + (dice.roll(2 ** 16) - 0.5) / 2 ** 16) / 2 ** 16;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

  /** Marsaglia and Tsang's method. */
  function gamma(shape) {
    const d = shape - 1 / 3;
    for (;;) {
      const x = normal();
      const v = (1 + x / Math.sqrt(9 * d)) ** 3;
      if (v > 0 && Math.log(uniform()) < (x * x) / 2 + d - d * v + d * Math.log(v)) return d * v;
    }
  }

  /** Exact: the median of n uniforms is a beta variable, which settles half of them at a stroke. */
  function binomial(n, p) {
    if (n === 0 || p <= 0 || p >= 1) return p >= 1 ? n : 0;
    const rank = Math.ceil(n / 2);
    const below = gamma(rank);
    const median = below / (below + gamma(n + 1 - rank));
    return median < p ? rank + binomial(n - rank, (p - median) / (1 - median)) : binomial(rank - 1, p / median);
  }

  /** Running samples of figures that are a coin with `rate`, paying `prize` if they are a mean. */
  function* play(figures, looks) {
    const totals = figures.map(() => ({ count: 0, hits: 0 }));
    for (const games of looks) {
      const samples = figures.map(({ rate, share = 1, prize }, place) => {
        const total = totals[place];
        const count = Math.round(games * share);
        total.hits += binomial(count - total.count, rate);
        total.count = count;
        const seen = total.hits / count;
        if (prize === undefined) return { count, mean: seen };
        return { count, mean: prize * seen, deviation: prize * Math.sqrt(seen * (1 - seen)) };
      });
      yield { games, samples };
    }
  }

  /** A fresh baseline of `before`, then a check of `after`. A figure has a `tolerance`, a `target` or both. */
  function trial(before, after, risk) {
    const looks = looksUpTo(1e7, 210);
    const drifting = before.flatMap(({ tolerance }, place) => (tolerance ? [place] : []));
    const aimed = before.flatMap(({ target }, place) => (target ? [place] : []));
    const z = zForLooks(risk, drifting.length + aimed.length, looks.length);
    let baseline = [];
    for ({ samples: baseline } of play(before, looksUpTo(1e8, 210))) {
      if (drifting.every((place) => makesBaseline(baseline[place], before[place].tolerance, z))) break;
    }
    const drift = drifting.map((place) => driftQuestion(baseline[place], before[place].tolerance));
    const inquiry = new SequentialTest([...drift, ...aimed.map((place) => before[place].target)], z);
    for (const { samples } of play(after, looks)) {
      inquiry.look([...drifting, ...aimed].map((place) => samples[place]));
      if (inquiry.exhausted) break;
    }
    return inquiry.answers.map(({ verdict }) => verdict);
  }

  return { binomial, trial };
}
