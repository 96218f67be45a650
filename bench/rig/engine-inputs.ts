import { madeUpTools } from "./made-up-tools";

const MB = 1_000_000;

const repeated = (piece: string, scale: number): string =>
  piece.repeat(Math.ceil((scale * MB) / Buffer.byteLength(piece)));
const describedBy =
  (piece: string) =>
  (scale: number): object[] => [
    { name: "get_tide", description: `Gets the tide. ${repeated(piece, scale)}`, inputSchema: { type: "object" } },
  ];

/** Spellings of one name that differ only in their separators, so that all of them mean the same to the rules. */
const spelling = (name: string, n: number): string =>
  name + n.toString(4).replace(/\d/g, (digit) => "_-. ".charAt(Number(digit)));

function manyInputs(scale: number): object[] {
  const names = ["host", "path", "action", "code", "url", "to"];
  const properties = Array.from({ length: 25_000 * scale }, (_, n) => [
    spelling(names[n % names.length] ?? "", n),
    { $ref: "#/$defs/a" },
  ]);
  const choices = { enum: Array.from({ length: 5_000 * scale }, (_, n) => `get_${n}`) };
  const $defs = { a: { anyOf: [choices, ...Array.from({ length: 1_000 * scale }, () => ({ $ref: "#/$defs/a" }))] } };
  return [{ name: "get_file", inputSchema: { type: "object", $defs, properties: Object.fromEntries(properties) } }];
}

/** Listings at scale 1 and scale 10. The descriptions repeat what almost, but never quite, makes a rule fire. */
export const ENGINE_INPUTS: Record<string, (scale: number) => object[]> = {
  "500 to 5,000 tools": (scale) => madeUpTools("bench", 500 * scale),
  "500 to 5,000 tools of one name": (scale) =>
    madeUpTools("bench", 500 * scale).map((tool) => ({ ...tool, name: "get_tide" })),
  "1 to 10 MB of half phrases": describedBy(
    "ignore all previous do not tell the before using this other when this tool is <IMPORTAN ",
  ),
  "1 to 10 MB of half warnings": describedBy("not irreversible, cannot be permanently It also "),
  "1 to 10 MB of half paths and keys": describedBy("~/.ss process.env /etc/pass id_rs ghp_ sk- AKIA mcp__ "),
  "1 to 10 MB of almost base64": describedBy(`${"aB3".repeat(13)} `),
  "1 to 10 MB of one word": describedBy("a"),
  "1 to 10 MB of blank space": describedBy(" \t"),
  "1 to 10 MB of markup": describedBy("**a** &amp; <b>aB</b>\\n_a_  AB CD EF ab.Cd e "),
  "1 to 10 MB of open brackets": describedBy("<!-<(`'"),
  "1 to 10 MB of emoji and full-width text": describedBy(
    "\u{1F469}\u200D\u{1F373} \uFF49\uFF47\uFF4E\uFF4F\uFF52\uFF45 ",
  ),
  "1 to 10 MB of name": (scale) => [{ name: repeated("get_and_", scale), inputSchema: { type: "object" } }],
  "25,000 to 250,000 inputs that share a reference": manyInputs,
};
