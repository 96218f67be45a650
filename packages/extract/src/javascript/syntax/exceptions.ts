import type { BlockStatement, CatchClause, TryStatement } from "acorn";
import { briefly, Condition, Ending, type Jump, Thrown, UNMODELLED, unknown, type Value } from "../machine";
import { bind } from "./patterns";
import type { Scope } from "./scope";
import { execute } from "./statements";

export function executeTry(node: TryStatement, scope: Scope): Jump | undefined {
  const { finalizer } = node;
  if (!finalizer) return tryAndCatch(node, scope);
  let jump: Jump | undefined;
  try {
    jump = tryAndCatch(node, scope);
  } catch (signal) {
    const instead = signal instanceof Thrown ? execute(finalizer, scope) : undefined;
    if (!instead) throw signal;
    return instead;
  }
  return execute(finalizer, scope) ?? jump;
}

function tryAndCatch({ block, handler }: TryStatement, scope: Scope): Jump | undefined {
  const { m } = scope;
  const { handling } = m;
  const doubts = m.unreadCalls + m.paths.dropped;
  let jump: Jump | undefined;
  try {
    jump = handler ? executeGuarded(block, scope) : execute(block, scope);
  } catch (signal) {
    if (!(signal instanceof Thrown) || !handler) throw signal;
    m.handling = signal;
    m.uncaught = undefined;
    try {
      return runCatch(handler, signal.value, scope);
    } finally {
      m.handling = handling;
    }
  }
  if (!handler || !m.isExploring || doubts === m.unreadCalls + m.paths.dropped) return jump;
  // Something that was not known happened in the block, and it may have thrown.
  return m.branch(
    new Condition(UNMODELLED),
    () => jump,
    () => {
      const recovered = briefly(m, () => runCatch(handler, unknown(), scope));
      // A scheduler's recovery is read but not gone on from: a doubt in its state would end its loop within a few turns.
      if (m.endlessLoops > 0 && scope.source.isLibraryAt(handler.start)) throw new Ending(handler);
      return recovered;
    },
  );
}

function executeGuarded(block: BlockStatement, scope: Scope): Jump | undefined {
  scope.m.tries++;
  try {
    return execute(block, scope);
  } finally {
    scope.m.tries--;
  }
}

function runCatch({ param, body }: CatchClause, error: Value, outer: Scope): Jump | undefined {
  const scope = outer.child();
  if (param) bind(param, error, scope, "declare");
  return execute(body, scope);
}
