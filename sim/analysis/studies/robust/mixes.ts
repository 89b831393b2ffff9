/** How many readings move several parts at once. It stands alone so that `--help` loads no more. */
export const MIXES = { usual: 10, most: 1000 } as const;
