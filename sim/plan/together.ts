/** `A + B`, or `2× A` for clones. */
export function together(labels: readonly string[]): string {
  if (labels.some((label) => label !== labels[0])) return labels.join(' + ');
  return labels.length === 1 || labels[0] === '' ? labels[0] : `${labels.length}× ${labels[0]}`;
}
