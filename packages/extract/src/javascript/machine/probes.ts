import type { Machine } from "./machine";
import { promiseOf } from "./promises";
import { Thrown } from "./signals";
import type { Behaviour } from "./values";

/**
 * Notes something inside `try` that only some machines can do, and throws if this pass takes it to fail.
 * `success` fits "when …", and tells one probe from another.
 */
export function probe(m: Machine, success: string): void {
  if (m.tries === 0 || m.isExploring) return;
  m.probes.add(success);
  if (m.succeeding && !m.succeeding.has(success))
    throw new Thrown(m.object({ message: "It failed." }, m.protos.Error), m.node);
}

/** The same model, for a function that rejects a promise where that one throws. */
export function rejecting(m: Machine, behaviour: Behaviour): Behaviour {
  return (self, args) => {
    try {
      return behaviour(self, args);
    } catch (signal) {
      return promiseOf(m, () => {
        throw signal;
      });
    }
  };
}
