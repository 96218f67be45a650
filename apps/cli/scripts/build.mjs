// Bundles the CLI into dist/, with a chunk for each lazily loaded part.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { wasmPlugin } from "@toolglass/extract/wasm-plugin";
import { build } from "esbuild";
import { zodPlugin } from "../../../scripts/zod-plugin.mjs";

const ENTRY = "toolglass.js";
/** A command that is still running may yet load a chunk of the build it started with. */
const STALE_CHUNK_LIFE_MS = process.argv.includes("--clean") ? 0 : 30 * 60_000;

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = join(root, "dist");

/** The parsers for a skill's code are required, not imported, so splitting would leave them in the chunk that judges. */
const parsers = {};
const parsersApart = {
  name: "parsers-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^(?:acorn|unbash|@lezer)/ }, ({ path, importer }) => {
      if (!importer.endsWith("parsers.cjs")) return undefined;
      const name = `parser-${path.replace(/\W/g, "")}`;
      parsers[name] = path;
      return { path: `./${name}.cjs`, external: true };
    });
  },
};

const program = await build({
  absWorkingDir: root,
  entryPoints: { toolglass: "src/main.ts", reader: "src/reader.ts" },
  outdir,
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  write: false,
  metafile: true,
  plugins: [wasmPlugin, zodPlugin, parsersApart],
  logLevel: "warning",
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  define: { __filename: "import.meta.url" },
}).catch(() => process.exit(1));

const parserFiles = await build({
  absWorkingDir: root,
  entryPoints: parsers,
  outdir,
  outExtension: { ".js": ".cjs" },
  bundle: true,
  format: "cjs",
  minify: true,
  write: false,
  metafile: true,
  logLevel: "warning",
}).catch(() => process.exit(1));

const outputFiles = [...program.outputFiles, ...parserFiles.outputFiles];
const outputs = { ...program.metafile.outputs, ...parserFiles.metafile.outputs };

function writeAtomically(name, contents, mode) {
  const temporary = join(outdir, `.${name}.${process.pid}`);
  writeFileSync(temporary, contents, { mode });
  renameSync(temporary, join(outdir, name));
}

/** The bundle carries other people's code, so it carries their licences too. */
function licences() {
  const inputs = Object.values(outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
    const file = readdirSync(join(root, folder)).find((one) => /^licen[cs]e/i.test(one));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, folder, file), "utf8") : ""}`;
  });
  return texts.join(`\n${"-".repeat(80)}\n\n`);
}

mkdirSync(outdir, { recursive: true });
const files = new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
files.set("package.json", '{ "type": "module" }\n');
files.set("THIRD-PARTY-LICENCES.txt", licences());
// The entry goes last, so it never names a chunk that is not there yet.
for (const [name, contents] of files) if (name !== ENTRY) writeAtomically(name, contents, 0o644);
writeAtomically(ENTRY, files.get(ENTRY), 0o755);

for (const name of readdirSync(outdir).filter((file) => /\.(js|wasm)$/.test(file) && !files.has(file))) {
  const written = statSync(join(outdir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - written >= STALE_CHUNK_LIFE_MS) rmSync(join(outdir, name), { force: true });
}
