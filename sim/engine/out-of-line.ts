/**
 * The same function, in a form that V8 cannot inline. Give it the slow path of something hot: V8 would otherwise compile
 * that path again into every caller, and spend on it the budget that the fast path needs.
 */
export function outOfLine<Work extends (...args: never[]) => unknown>(work: Work): Work {
  return new Proxy(work, {});
}
