/**
 * Holm's adjusted p-values, in the order given. Calling those under 0.05 real keeps the chance of even one false alarm
 * under 5%, however the tests are correlated.
 */
export function holm(pValues: readonly number[]): number[] {
  const fromSmallest = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let floor = 0;
  fromSmallest.forEach((test, rank) => {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[test]));
    adjusted[test] = floor;
  });
  return adjusted;
}
