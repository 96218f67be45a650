/**
 * The most that a site or a worker judges or compares on its main thread: some tens of milliseconds, even for text
 * that is built to be costly. Anything larger goes to a worker's heavy processes.
 */
export const LIGHT_BYTES = 256 * 1024;

export function isLight(...sides: ({ bytes: number } | undefined)[]): boolean {
  return sides.every((side) => (side?.bytes ?? 0) <= LIGHT_BYTES);
}

/** What one heavy task may take. Its process is killed past either. */
export const HEAVY_LIMITS = { heapMb: 512, seconds: 180 };

/** Node's flags for a heavy process. A task is too short to repay deep inlining, or to wait for its young heap to grow. */
export const HEAVY_FLAGS = [
  `--max-old-space-size=${HEAVY_LIMITS.heapMb}`,
  "--max-inlined-bytecode-size-cumulative=100",
  "--semi-space-growth-factor=16",
];

/** Its message says why a heavy process gave no answer, for whoever asked for the scan. */
export class HeavyLimitPassed extends Error {}
