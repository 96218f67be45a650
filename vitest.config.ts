import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const sources = "{packages,apps,scripts,bench}/**";
const exclude = ["**/node_modules/**", "**/.next*/**"];

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL("apps/web/src", import.meta.url)) } },
  oxc: { jsx: { runtime: "automatic" } },
  test: {
    // Generous, because a timeout here only ends a hung test. Speed is measured by the benchmarks.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default leaves one core free, which on a two-core machine runs the files one at a time.
    maxWorkers: "100%",
    // Loading the rules and services afresh for each file would take much of the run.
    isolate: false,
    // An embedded database that lives for one file is gone before optimising its WebAssembly pays.
    execArgv: ["--wasm-tiering-budget=1000000000"],
    unstubEnvs: true,
    // Sources are then transformed once, and not again in each run.
    experimental: { fsModuleCache: true },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: [`${sources}/*.test.{ts,tsx}`],
          exclude: [...exclude, "**/*.{db,stack,mock}.test.ts"],
        },
      },
      // These replace a module, which no other file may see.
      { extends: true, test: { name: "mock", include: [`${sources}/*.mock.test.ts`], exclude, isolate: true } },
      // These need a database and a queue: embedded ones, or those at TEST_DATABASE_URL and TEST_REDIS_URL.
      { extends: true, test: { name: "integration", include: [`${sources}/*.db.test.ts`], exclude } },
      // These run the built programs, so they need `npm run build`.
      {
        extends: true,
        test: { name: "stack", include: [`${sources}/*.stack.test.ts`], exclude, testTimeout: 240_000 },
      },
    ],
  },
});
