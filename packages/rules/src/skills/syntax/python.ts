import type { Span } from "../../text/passage";
import { lezerPython } from "./parsers.cjs";
import { bounded, groupAt, type Node, textAt } from "./tree";

type Syntax = ReturnType<ReturnType<typeof lezerPython>["parser"]["parse"]>["topNode"];

const QUOTES = /^([a-z]{0,2})("""|'''|"|')/i;
const ESCAPE = /\\(?:x([\da-f]{2})|([nt\\"'\n]))/gi;
const ESCAPED: Record<string, string> = { n: "\n", t: "\t", "\n": "" };
/** Lezer takes the bracket of `with (a / b).open()` for a list of items. A sign in place of the blank keeps it an expression. */
const WITH_BRACKET = /\bwith \((?=(?:(?! as )[^\n]){0,300}?\)\.\w)(?!\s*open\()/g;
const SEPARATORS: Record<string, string> = { "+": "", "/": "/", "%": " " };

const spanOf = ({ from, to }: Syntax): Span => ({ start: from, end: to });
/** Lezer names a keyword or a mark by its own spelling, and everything else with a capital. */
const isValue = ({ name }: Syntax): boolean => /^[A-Z]/.test(name) && !/Op$|^(?:TypeDef|Comment)$/.test(name);

function childrenOf(node: Syntax): Syntax[] {
  const children: Syntax[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The runs of children between those of one name. */
function split(children: Syntax[], name: string): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const child of children) {
    if (child.name === name) runs.push([]);
    else runs.at(-1)?.push(child);
  }
  return runs;
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, hex, mark) =>
    hex ? String.fromCharCode(Number(`0x${hex}`)) : (ESCAPED[mark] ?? mark),
  );
}

export function parsePython(source: string): Node {
  const textOf = (node: Syntax | undefined): string => (node ? source.slice(node.from, node.to) : "");
  const valuesIn = (children: Syntax[]): Node[] => children.filter(isValue).map(convert);

  function oneValue(span: Span, children: Syntax[]): Node {
    const values = valuesIn(children);
    return values.length === 1 && values[0] ? values[0] : groupAt(span, values);
  }

  function string(node: Syntax, children: Syntax[]): Node {
    const [opening = "", prefix = "", quote = ""] = QUOTES.exec(source.slice(node.from, node.from + 5)) ?? [];
    const parts: Node[] = [];
    let start = node.from + opening.length;
    const takeText = (end: number): void => {
      const text = source.slice(start, end);
      parts.push(textAt(spanOf(node), /r/i.test(prefix) ? text : unescaped(text)));
    };
    for (const hole of children.filter(({ name }) => name === "FormatReplacement")) {
      takeText(hole.from);
      parts.push(oneValue(spanOf(hole), childrenOf(hole).slice(0, 2)));
      start = hole.to;
    }
    takeText(node.to - quote.length);
    return { type: "join", ...spanOf(node), parts, separator: "" };
  }

  function imports(span: Span, children: Syntax[]): Node {
    const [before = [], after = []] = split(children, "import");
    const from = before.slice(1).map(textOf).join("");
    const binds = split(after, ",").map((run): Node => {
      const [path = [], alias] = split(run, "as").map((names) => names.filter(isValue).map(textOf));
      const name = alias?.[0] ?? path[0] ?? "";
      const value: Node = {
        type: "module",
        ...span,
        name: [from, ...(alias ? path : [name])].filter(Boolean).join("."),
      };
      return { type: "bind", ...span, targets: [{ type: "name", ...span, name }], value, mode: "set" };
    });
    return groupAt(span, binds);
  }

  /** The entries of a call or a dictionary, where `mark` parts a name from its value. */
  function entries(span: Span, children: Syntax[], mark: string): Node[] {
    if (children.some(({ name }) => name === "for")) return [comprehension(span, children)];
    return split(children, ",").flatMap((run): Node[] => {
      const [key = [], value] = split(run, mark);
      if (!value) return valuesIn(key);
      const name = textOf(key.find(isValue)).replace(/^["']|["']$/g, "");
      return [{ type: "field", ...span, name, value: oneValue(span, value) }];
    });
  }

  /** `names in values`, and whatever follows. */
  function iteration(span: Span, run: Syntax[]): Node[] {
    const at = run.findIndex(({ name }) => name === "in");
    const [values, ...rest] = valuesIn(run.slice(at + 1));
    const targets = valuesIn(run.slice(0, Math.max(at, 0)));
    return values ? [{ type: "bind", ...span, targets, value: values, mode: "each" }, ...rest] : targets;
  }

  function comprehension(span: Span, children: Syntax[]): Node {
    const [result = [], ...loops] = split(children, "for");
    return groupAt(span, [...loops.flatMap((run) => iteration(span, run)), ...valuesIn(result)]);
  }

  /** `a + b + c` nests to the left, and honest code has very long ones. */
  function operation(node: Syntax, children: Syntax[]): Node {
    const operator = textOf(children[1]);
    const operands: Syntax[][] = [children.slice(2)];
    let first = children[0];
    while (first?.name === "BinaryExpression" && textOf(childrenOf(first)[1]) === operator) {
      operands.push(childrenOf(first).slice(2));
      first = first.firstChild ?? undefined;
    }
    const parts = valuesIn([...(first ? [first] : []), ...operands.reverse().flat()]);
    const separator = SEPARATORS[operator];
    if (operator === "or") return { type: "either", ...spanOf(node), options: parts };
    return separator === undefined ? groupAt(spanOf(node), parts) : { type: "join", ...spanOf(node), parts, separator };
  }

  const convert: (node: Syntax) => Node = bounded((node: Syntax): Node => {
    const span = spanOf(node);
    const children = childrenOf(node);
    const [first] = children;
    const last = children.at(-1);
    switch (node.name) {
      case "VariableName":
        return { type: "name", ...span, name: textOf(node) };
      case "Number":
      case "Boolean":
      case "PropertyName":
        return textAt(span, textOf(node));
      case "String":
      case "FormatString":
        return string(node, children);
      case "ContinuedString":
        return { type: "join", ...span, parts: valuesIn(children), separator: "" };
      case "BinaryExpression":
        return operation(node, children);
      case "MemberExpression":
        return first && last ? { type: "member", ...span, of: convert(first), key: convert(last) } : groupAt(span, []);
      case "Slice":
        return textAt(span, textOf(node));
      case "CallExpression": {
        if (!first || !last) return groupAt(span, []);
        return { type: "call", ...span, callee: convert(first), args: entries(span, childrenOf(last), "AssignOp") };
      }
      case "DictionaryExpression":
        return groupAt(span, entries(span, children, ":"));
      case "ArrayExpression":
      case "TupleExpression":
      case "Body":
        return groupAt(span, valuesIn(children));
      case "AssignStatement":
      case "NamedExpression":
      case "UpdateStatement": {
        const isUpdate = node.name === "UpdateStatement";
        const runs = split(children, isUpdate ? "UpdateOp" : "AssignOp");
        const value = oneValue(span, runs.pop() ?? []);
        return { type: "bind", ...span, targets: valuesIn(runs.flat()), value, mode: isUpdate ? "add" : "set" };
      }
      case "ImportStatement":
        return imports(span, children);
      case "ForStatement":
        return groupAt(span, iteration(span, children));
      case "WithStatement": {
        const opened = split(children.slice(0, -1), ",").map((run): Node => {
          const [value = [], names = []] = split(run, "as");
          return { type: "bind", ...span, targets: valuesIn(names), value: oneValue(span, value), mode: "set" };
        });
        return groupAt(span, [...opened, ...valuesIn(children.slice(-1))]);
      }
      case "FunctionDefinition":
      case "LambdaExpression": {
        const list = children.find(({ name }) => name === "ParamList");
        const runs = split(list ? childrenOf(list) : [], ",");
        const isLambda = node.name === "LambdaExpression";
        const given = isLambda ? runs : runs.filter((run) => textOf(run.find(isValue)) !== "self");
        const params = given.map((run) => textOf(run.find(isValue)));
        const restAt = given.findIndex((run) => run.some(({ name }) => name === "*") && run.some(isValue));
        const value = oneValue(span, children.slice(-1));
        if (isLambda) return { type: "function", ...span, params, restAt, body: { type: "return", ...span, value } };
        const name = textOf(children.find(isValue));
        return { type: "function", ...span, name, params, restAt, body: value };
      }
      case "ReturnStatement":
      case "YieldStatement":
        return { type: "return", ...span, value: oneValue(span, children) };
      default:
        return node.name.endsWith("ComprehensionExpression") ? comprehension(span, children) : oneValue(span, children);
    }
  });

  return convert(lezerPython().parser.parse(source.replace(WITH_BRACKET, "with+(")).topNode);
}
