const DENSE = 1024;

/** Counts how often each value occurs. Small whole numbers, which are nearly all of them, take a fast path. */
export class Histogram {
  private readonly dense = new Float64Array(DENSE);
  private readonly sparse = new Map<number, number>();

  add(value: number): void {
    if (value === (value & (DENSE - 1))) {
      this.dense[value]++;
    } else {
      // Fractions are rounded to three figures, or no two would be alike and the map would grow without end.
      const key = Number.isInteger(value) ? value : Number(value.toPrecision(3));
      this.sparse.set(key, (this.sparse.get(key) ?? 0) + 1);
    }
  }

  /** The values seen, from the lowest. */
  bins(): { value: number; count: number }[] {
    const counts = new Map(this.sparse);
    this.dense.forEach((count, value) => {
      if (count > 0) counts.set(value, count + (counts.get(value) ?? 0));
    });
    return [...counts].map(([value, count]) => ({ value, count })).sort((a, b) => a.value - b.value);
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
