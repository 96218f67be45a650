import { CLEAR_LINE, flush } from "./streams";
import { inline } from "./style";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

/** Shows what is being waited for, on a terminal only, and leaves no trace. `work` may name each step of its own. */
export async function withProgress<T>(
  label: string,
  quiet: boolean | undefined,
  work: (onProgress: (step: string) => void) => Promise<T>,
): Promise<T> {
  flush();
  if (quiet || !process.stderr.isTTY || process.env.TERM === "dumb") return work(() => {});
  const startedAt = Date.now();
  let [frame, step] = [0, label];
  const draw = (): void => {
    frame += 1;
    const seconds = Math.floor((Date.now() - startedAt) / 1000);
    const text = inline(step, Math.max(20, (process.stderr.columns || 80) - 10));
    process.stderr.write(`${CLEAR_LINE}${FRAMES[frame % FRAMES.length]} ${text}${seconds > 1 ? ` ${seconds}s` : ""}`);
  };
  const timer = setInterval(draw, FRAME_MS);
  try {
    return await work((next) => {
      step = next;
      draw();
    });
  } finally {
    clearInterval(timer);
    if (frame > 0) process.stderr.write(CLEAR_LINE);
  }
}
