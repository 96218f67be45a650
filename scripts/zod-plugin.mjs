/**
 * An esbuild plugin that leaves out zod's translations. `z` is one object, so nothing else could drop them, and each
 * start of a program would compile them all.
 * @type {import("esbuild").Plugin}
 */
export const zodPlugin = {
  name: "zod-in-english",
  setup(build) {
    build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};
