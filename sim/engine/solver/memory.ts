import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';

/** For the graph of one matchup. */
export const MOST_BYTES = 600e6;
/** A growing array is doubled, so room must be left. */
const SHARE_OF_MEMORY = 0.6;

/** Whether the states waiting in this thread, or all the threads' graphs together, are close to what there is room for. */
export function memoryIsShort(): boolean {
  const { used_heap_size: heap, heap_size_limit: heapLimit } = getHeapStatistics();
  const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return (
    heap > Math.min(2 * MOST_BYTES, SHARE_OF_MEMORY * heapLimit) ||
    process.memoryUsage.rss() > SHARE_OF_MEMORY * machine
  );
}
