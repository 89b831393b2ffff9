/** Counts how often each value occurs. */
export class Histogram {
  private readonly counts = new Map<number, number>();

  add(value: number, times = 1): void {
    // Fractions are rounded to three figures, or no two would be alike and the map would grow without end.
    const key = Number.isInteger(value) ? value : Number(value.toPrecision(3));
    this.counts.set(key, (this.counts.get(key) ?? 0) + times);
  }

  /** The values seen, from the lowest. */
  bins(): { value: number; count: number }[] {
    return [...this.counts].map(([value, count]) => ({ value, count })).sort((a, b) => a.value - b.value);
  }

  /** The lowest value that at least this share of the values do not exceed. */
  quantile(share: number): number | null {
    const bins = this.bins();
    let left = share * bins.reduce((total, { count }) => total + count, 0);
    for (const { value, count } of bins) {
      left -= count;
      if (left <= 0) return value;
    }
    return null;
  }
}
