/**
 * The flags that suit long simulations. They hold for every thread of the process, and Node can neither give them to one
 * worker nor say what they were before. So only our own programs set them, and the library never does.
 */
export const V8_FLAGS = [
  // These let V8 inline a whole step, with its dice and decisions, into one function.
  '--max-inlined-bytecode-size=2000',
  '--max-inlined-bytecode-size-cumulative=10000',
  '--max-inlined-bytecode-size-absolute=10000',
  // A game's loops are short, so copying out their first rounds only gives more to compile.
  '--no-turbo-loop-peeling',
  // With every core busy, a worker does better to compile and collect for itself than to compete with helpers.
  '--no-concurrent-recompilation',
  '--no-parallel-scavenge',
];

/**
 * For a process that streams a run to or from disk. Its heap is small, so every few batches would set off a full
 * collection. Studies do without: their heaps are larger, and would take a quarter more memory.
 */
export const ROOMY_HEAP = '--heap-growing-percent=300';
