/**
 * The same function, in a form that V8 cannot inline, as it cannot tell what an array holds. Give it work that is rare
 * or large: V8 would otherwise compile that again into every caller, and spend there the budget that hotter code needs.
 */
export function outOfLine<Args extends unknown[], Result>(work: (...args: Args) => Result): (...args: Args) => Result {
  const box = [work];
  return (...args) => box[0].call(undefined, ...args);
}
