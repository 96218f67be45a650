import { setFlagsFromString } from "node:v8";

export function setEngineFlags(): void {
  // A run is too short to repay deep inlining: compiling the rules that way takes more time than it saves.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  // Nor can it wait for the young heap to grow by doubling.
  setFlagsFromString("--semi-space-growth-factor=16");
}
