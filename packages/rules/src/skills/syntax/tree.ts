import type { Span } from "../../text/passage";

export type Language = "shell" | "python" | "javascript";

/** What the three languages have in common, as far as it decides where a value goes. Branches and loops are groups. */
export type Node = Span &
  (
    | { type: "text"; text: string }
    | { type: "name"; name: string }
    | { type: "module"; name: string }
    | { type: "member"; of: Node; key: Node }
    | { type: "call"; callee: Node; args: Node[] }
    /** A keyword argument, or an entry of an object. */
    | { type: "field"; name: string; value: Node }
    | { type: "join"; parts: Node[]; separator: string }
    | { type: "group"; items: Node[] }
    /** One of several values, such as `given or "default"`. */
    | { type: "either"; options: Node[] }
    | { type: "bind"; targets: Node[]; value: Node; mode: "set" | "add" | "each" }
    /** `restAt` is the place of a parameter that gathers the remaining arguments, or -1. */
    | { type: "function"; name?: string; params: string[]; restAt: number; body: Node }
    | { type: "return"; value: Node }
    | { type: "command"; words: Node[] }
    | { type: "pipe"; stages: Node[] }
    /** `input` is text for the body to read; `from` and `to` are paths. */
    | { type: "redirect"; body: Node; input?: Node; from?: Node; to?: Node }
    /** A shell's loop, whose body is followed once for each word. */
    | { type: "loop"; name: string; words: Node[]; body: Node }
  );

/** Well under what any engine's stack holds, so that the same text is too deep everywhere. */
const DEEPEST = 200;

/** A function that turns a parser's node into ours, and throws before the stack runs out. */
export function bounded<From>(convert: (from: From) => Node): (from: From) => Node {
  let depth = 0;
  return (from) => {
    try {
      if (++depth > DEEPEST) throw new RangeError("The code nests too deeply.");
      return convert(from);
    } finally {
      depth--;
    }
  };
}

export const textAt = ({ start, end }: Span, text: string): Node => ({ type: "text", start, end, text });
export const groupAt = ({ start, end }: Span, items: Node[]): Node => ({ type: "group", start, end, items });
