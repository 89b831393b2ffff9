declare module 'jstat' {
  const jStat: {
    median(values: readonly number[]): number;
    normal: { inv(p: number, mean: number, deviation: number): number };
    studentt: { inv(p: number, degreesOfFreedom: number): number; cdf(t: number, degreesOfFreedom: number): number };
  };
  export default jStat;
}
