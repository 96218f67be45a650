import type { Assignment, Redirection, SyntaxNode } from "unbash";
import type { Span } from "../../text/passage";
import { unbash } from "./parsers.cjs";
import { bounded, groupAt, type Node, textAt } from "./tree";

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  unbash().forEachChild(node, (child) => void children.push(child));
  return children;
}

function redirected(span: Span, inner: Node, redirects: readonly Redirection[]): Node {
  const node: Node = { type: "redirect", ...span, body: inner };
  for (const one of redirects) {
    if (one.type === "HereDoc") node.input = convert(one.body);
    else if (!one.target || (one.descriptor?.type === "FileDescriptor" && one.descriptor.value === 2)) continue;
    else if (one.type === "HereString") node.input = convert(one.target);
    else if (one.operator === "<") node.from = convert(one.target);
    else if (!/^(?:\d|-)$/.test(one.target.text)) node.to = convert(one.target);
  }
  return redirects.length > 0 ? node : inner;
}

/** `export A=b` both sets a variable and is a word of its command. */
function asWord({ name, pos: start, end }: Assignment): Node {
  const span = { start, end };
  return { type: "join", ...span, parts: [textAt(span, name), { type: "name", ...span, name }], separator: "=" };
}

const convert: (node: SyntaxNode) => Node = bounded((node: SyntaxNode): Node => {
  const span = { start: node.pos, end: node.end };
  switch (node.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return textAt(span, node.value);
    case "Glob":
    case "BraceExpansion":
    case "ExtendedGlob":
      return textAt(span, node.text);
    case "Word":
    case "HereDocBody":
    case "DoubleQuoted":
    case "LocaleString":
      if (node.parts) return { type: "join", ...span, parts: node.parts.map(convert), separator: "" };
      return textAt(span, node.type === "Word" ? node.value : node.text);
    case "SimpleExpansion":
      return { type: "name", ...span, name: node.text.slice(1) };
    case "ParameterExpansion": {
      const name: Node = { type: "name", ...span, name: node.parameter };
      const { operation } = node;
      return operation?.type === "Default" && !operation.operator.endsWith("?")
        ? { type: "either", ...span, options: [name, convert(operation.operand)] }
        : name;
    }
    case "Assignment": {
      const targets: Node[] = [{ type: "name", ...span, name: node.name }];
      return { type: "bind", ...span, targets, value: convert(node.value), mode: node.append ? "add" : "set" };
    }
    case "ArrayValue":
      return groupAt(span, node.elements.map(convert));
    case "Command": {
      const binds = [...node.prefix, ...node.args].filter((one) => one.type === "Assignment").map(convert);
      const args = node.args.map((one) => (one.type === "Assignment" ? asWord(one) : convert(one)));
      const command: Node[] = node.name ? [{ type: "command", ...span, words: [convert(node.name), ...args] }] : [];
      const [only, ...more] = [...binds, ...command];
      return redirected(span, only && more.length === 0 ? only : groupAt(span, [...binds, ...command]), node.redirects);
    }
    case "Redirected":
      return redirected(span, convert(node.command), node.redirects);
    case "Pipeline":
      return { type: "pipe", ...span, stages: node.commands.map(convert) };
    case "For":
      return {
        type: "loop",
        ...span,
        name: node.name.value,
        words: (node.wordlist ?? []).map(convert),
        body: convert(node.body),
      };
    case "If": {
      // Inside `if [[ $dir == /tmp/* ]]` the variable is known to fit the pattern.
      const [only] = node.clause.commands;
      const test = only?.command.type === "TestCommand" ? only.command.expression : undefined;
      const isMatch = test?.type === "TestBinary" && test.operator === "==" && /^\/.+\*$/.test(test.right.text);
      const name = isMatch ? /^"?\$\{?(\w+)\}?"?$/.exec(test.left.text)?.[1] : undefined;
      const parts = childrenOf(node).map((child): Node => {
        if (!isMatch || !name || child !== node.then) return convert(child);
        return { type: "loop", ...span, name, words: [textAt(span, `${test.right.text}_`)], body: convert(child) };
      });
      return groupAt(span, parts);
    }
    case "Function":
      return {
        type: "function",
        ...span,
        name: node.name.value,
        params: [..."123456789"],
        restAt: -1,
        body: convert(node.body),
      };
    default: {
      const items = childrenOf(node).map(convert);
      return items.length === 1 && items[0] ? items[0] : groupAt(span, items);
    }
  }
});

/** Sound code is read a few times over. Brackets that never close have the parser read it thousands of times. */
const MOST_PASSES = 40;

/**
 * The parser has no limit on its work, so the text counts it. A subclass of `String` would do the same, but merely
 * declaring one makes V8 look up every string's methods the slow way, in the whole process.
 */
function metered(source: string): string {
  let left = MOST_PASSES * (source.length + 100);
  return Object.assign(source, {
    charCodeAt(index: number): number {
      if (--left < 0) throw new RangeError("The code takes too long to parse.");
      return source.charCodeAt(index);
    },
  });
}

export function parseShell(source: string): Node {
  return convert(unbash().parse(metered(source)));
}
