import type { AnyNode, BinaryExpression, LogicalExpression, Options } from "acorn";
import { acorn, acornLoose } from "./parsers.cjs";
import { bounded, groupAt, type Node, textAt } from "./tree";

const OPTIONS: Options = { ecmaVersion: "latest", allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true };
/** The types that would otherwise be taken for values: of a variable, of a result, and a plain one of a parameter. */
const TYPE =
  /:(?:(?<=\b(?:const|let|var) \w{1,60}:)[^=;\n]{1,120}(?==)|(?<=\):) ?[A-Za-z][\w<>[\]|,. ]{0,120}(?=\{\s|=>)|(?<=[(,] ?\w{1,60}:) ?(?:string|number|boolean|any|unknown)(?:\[\])?(?=[,)]))/g;

/** TypeScript, JSX and fragments are not JavaScript, and get the parser that guesses past what it does not know. */
function parse(source: string): AnyNode {
  try {
    return acorn().parse(source, { ...OPTIONS, allowImportExportEverywhere: true });
  } catch {
    const untyped = source.replace(TYPE, (type) => " ".repeat(type.length));
    return acornLoose().parse(untyped, OPTIONS);
  }
}

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === "string";

/** `a + b + c` nests to the left, and honest code has very long ones. */
function operandsOf(node: BinaryExpression | LogicalExpression): AnyNode[] {
  const operands: AnyNode[] = [];
  let rest: AnyNode = node;
  while ((rest.type === "BinaryExpression" || rest.type === "LogicalExpression") && rest.operator === node.operator) {
    operands.push(rest.right);
    rest = rest.left;
  }
  return [rest, ...operands.reverse()];
}

function nameOf(node: AnyNode | null | undefined): string {
  if (node?.type === "AssignmentPattern") return nameOf(node.left);
  if (node?.type === "RestElement") return nameOf(node.argument);
  if (node?.type === "Literal") return String(node.value);
  return node?.type === "Identifier" ? node.name : "";
}

function bind(target: AnyNode, value: Node, mode: "set" | "add" | "each"): Node {
  const span = { start: target.start, end: Math.max(target.end, value.end) };
  if (target.type === "VariableDeclaration" && target.declarations[0])
    return bind(target.declarations[0].id, value, mode);
  if (target.type !== "ObjectPattern") {
    const targets: AnyNode[] =
      target.type === "ArrayPattern" ? target.elements.filter((one) => one !== null) : [target];
    return { type: "bind", ...span, targets: targets.map(convert), value, mode };
  }
  const whole: Node = { type: "name", ...span, name: "{}" };
  const picks = target.properties.flatMap((one): Node[] => {
    if (one.type !== "Property") return [];
    const picked: Node = { type: "member", ...span, of: whole, key: textAt(one, nameOf(one.key)) };
    return [{ type: "bind", ...span, targets: [{ ...whole, name: nameOf(one.value) }], value: picked, mode: "set" }];
  });
  return groupAt(span, [{ type: "bind", ...span, targets: [whole], value, mode }, ...picks]);
}

const convert: (node: AnyNode) => Node = bounded((node: AnyNode): Node => {
  const span = { start: node.start, end: node.end };
  switch (node.type) {
    case "Literal":
      return textAt(span, node.regex?.pattern ?? String(node.value));
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap((quasi, at) => {
        const next = node.expressions[at];
        return [textAt(quasi, quasi.value.cooked ?? ""), ...(next ? [convert(next)] : [])];
      });
      return { type: "join", ...span, parts, separator: "" };
    }
    case "Identifier":
      return { type: "name", ...span, name: node.name };
    case "ThisExpression":
      return { type: "name", ...span, name: "self" };
    case "MemberExpression": {
      const key = node.computed ? convert(node.property) : textAt(node.property, nameOf(node.property));
      return { type: "member", ...span, of: convert(node.object), key };
    }
    case "CallExpression":
    case "NewExpression":
      return { type: "call", ...span, callee: convert(node.callee), args: node.arguments.map(convert) };
    case "TaggedTemplateExpression":
      return { type: "call", ...span, callee: convert(node.tag), args: [convert(node.quasi)] };
    case "ImportExpression":
      return {
        type: "call",
        ...span,
        callee: { type: "name", ...span, name: "require" },
        args: [convert(node.source)],
      };
    case "ImportDeclaration": {
      const module = nameOf(node.source);
      const imports = node.specifiers.map((one) => {
        const name = one.type === "ImportSpecifier" ? `${module}.${nameOf(one.imported)}` : module;
        return bind(one.local, { type: "module", ...span, name }, "set");
      });
      return groupAt(span, imports);
    }
    case "Property":
      return { type: "field", ...span, name: nameOf(node.key), value: convert(node.value) };
    case "BinaryExpression": {
      const parts = operandsOf(node).map(convert);
      return node.operator === "+" ? { type: "join", ...span, parts, separator: "" } : groupAt(span, parts);
    }
    case "LogicalExpression":
      return { type: "either", ...span, options: operandsOf(node).map(convert) };
    case "VariableDeclarator":
      return node.init ? bind(node.id, convert(node.init), "set") : groupAt(span, []);
    case "AssignmentExpression":
      return bind(node.left, convert(node.right), node.operator === "=" ? "set" : "add");
    case "ForOfStatement":
    case "ForInStatement":
      return groupAt(span, [bind(node.left, convert(node.right), "each"), convert(node.body)]);
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression": {
      const body = convert(node.body);
      return {
        type: "function",
        ...span,
        name: nameOf(node.id) || undefined,
        params: node.params.map(nameOf),
        restAt: node.params.findIndex(({ type }) => type === "RestElement"),
        body: node.expression ? { type: "return", ...span, value: body } : body,
      };
    }
    case "MethodDefinition": {
      const method = convert(node.value);
      return method.type === "function" ? { ...method, name: nameOf(node.key) } : method;
    }
    case "ReturnStatement":
      return node.argument ? { type: "return", ...span, value: convert(node.argument) } : groupAt(span, []);
    case "SequenceExpression": {
      // `(0, eval)` is `eval`.
      const options = node.expressions.filter(({ type }) => type !== "Literal").map(convert);
      return options.length === 1 && options[0] ? options[0] : groupAt(span, options);
    }
    case "AwaitExpression":
      return convert(node.argument);
    case "ChainExpression":
    case "ExpressionStatement":
      return convert(node.expression);
    default: {
      const children = Object.values(node).flat().filter(isNode);
      // A function may be called above its declaration.
      const rank = ({ type }: AnyNode): number => Number(type !== "FunctionDeclaration");
      return groupAt(span, children.sort((a, b) => rank(a) - rank(b) || a.start - b.start).map(convert));
    }
  }
});

export function parseJavascript(source: string): Node {
  return convert(parse(source));
}
