// Bundles the workspace that it is run in into its `dist`. The arguments are the entry points.
import { rmSync } from "node:fs";
import { wasmPlugin } from "@toolglass/extract/wasm-plugin";
import { build } from "esbuild";
import { zodPlugin } from "./zod-plugin.mjs";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: process.argv.slice(2),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // The UMD build of jsonc-parser loads its parts in a way that cannot be bundled.
  mainFields: ["module", "main"],
  // PGlite finds its WebAssembly beside its own files.
  external: ["@electric-sql/pglite"],
  // The CommonJS packages in the bundle need a `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  plugins: [wasmPlugin, zodPlugin],
  logLevel: "warning",
});
