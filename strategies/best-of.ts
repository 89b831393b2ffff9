/** The first of the options that are worth most. */
export function bestOf<Option>(options: readonly Option[], worth: (option: Option) => number): Option {
  let chosen = options[0];
  let most = Number.NEGATIVE_INFINITY;
  for (let place = 0; place < options.length; place++) {
    const value = worth(options[place]);
    if (value > most) {
      chosen = options[place];
      most = value;
    }
  }
  return chosen;
}
