import { isJsonObject, type Json, type JsonObject } from "@toolglass/rules";
import { dirname, join } from "pathe";
import { type Package, exports as resolveExports, imports as resolveImports } from "resolve.exports";
import { type Archive, ROOT } from "../source";

const ENDINGS = ["", ".js", ".json", ".mjs", ".cjs", ".ts", ".tsx", "/index.js", "/index.json", "/index.ts"];

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: parts.join("/") };
}

/** The file that a path means, with the endings that Node and TypeScript would try. */
export function findFile(archive: Archive, path: string): string | undefined {
  const base = path.replace(/\/$/, "");
  const main = archive.manifest(base)?.main;
  const stems = typeof main === "string" ? [join(base, main), base] : [base];
  const tries = [
    ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending)),
    base.replace(/\.([cm]?)js$/, ".$1ts"),
    base.replace(/\.jsx?$/, ".tsx"),
  ];
  return tries.find((one) => archive.bytes(one) !== undefined);
}

function mapped(
  resolve: (manifest: Package, entry: string, options: { require: boolean }) => unknown,
  manifest: JsonObject,
  entry: string,
  isRequire: boolean,
): string | undefined {
  try {
    const targets = resolve({ ...manifest, name: String(manifest.name) }, entry, { require: isRequire });
    return Array.isArray(targets) ? String(targets[0]) : undefined;
  } catch {
    return undefined;
  }
}

export function findInPackage(
  archive: Archive,
  folder: string,
  subpath: string,
  isRequire: boolean,
): string | undefined {
  const manifest = archive.manifest(folder) ?? {};
  const entry = subpath ? `./${subpath}` : ".";
  const target =
    mapped(resolveExports, manifest, entry, isRequire) ?? mapped(resolveExports, manifest, entry, !isRequire);
  return findFile(archive, join(folder, target ?? subpath));
}

/** Follows a `#name` of the manifest's, or an alias of TypeScript's, to a path or another specifier. */
export function followAlias(archive: Archive, specifier: string, from: string, isRequire: boolean): string {
  for (const folder of specifier.startsWith("#") ? archive.foldersAbove(from) : []) {
    const target = mapped(resolveImports, archive.manifest(folder) ?? {}, specifier, isRequire);
    if (target) return target.startsWith(".") ? join(folder, target) : target;
  }
  return /^[@~]\//.test(specifier) && /\.tsx?$/.test(from) ? `${ROOT}/src/${specifier.slice(2)}` : specifier;
}

/** The path that a specifier names, unless it names a package. */
export function pathOfSpecifier(specifier: string, from: string): string | undefined {
  if (specifier.startsWith("file://")) return join(specifier.slice("file://".length).replace(/[?#].*/, ""));
  if (specifier.startsWith("/")) return join(specifier);
  return specifier.startsWith(".") ? join(dirname(from), specifier) : undefined;
}

/** The folder of a package as it is seen from a file: one that is installed, or the file's own. */
export function findPackage(archive: Archive, name: string, from: string): string | undefined {
  const candidates = archive
    .foldersAbove(from)
    .flatMap((folder) => [
      ...(archive.manifest(folder)?.name === name && archive.manifest(folder)?.exports ? [folder] : []),
      `${folder}/node_modules/${name}`,
    ]);
  return candidates.find((folder) => archive.list(folder));
}

/** The versions of a package that the manifest nearest to a file asks for. */
export function rangeOf(archive: Archive, name: string, from: string): string | undefined {
  for (const folder of archive.foldersAbove(from)) {
    for (const field of ["dependencies", "optionalDependencies", "peerDependencies"]) {
      const ranges = archive.manifest(folder)?.[field];
      const range = isJsonObject(ranges) && Object.hasOwn(ranges, name) ? ranges[name] : undefined;
      if (typeof range === "string") return range;
    }
  }
  return undefined;
}

/** Whether every installation has a package that the file at `from` asks for. */
export function isRequired(archive: Archive, name: string, from: string): boolean {
  return archive.foldersAbove(from).some((folder) => {
    const manifest = archive.manifest(folder);
    const entryIn = (field: string): Json | undefined => {
      const entries = manifest?.[field];
      return isJsonObject(entries) && Object.hasOwn(entries, name) ? entries[name] : undefined;
    };
    const peer = entryIn("peerDependenciesMeta");
    if (entryIn("optionalDependencies") !== undefined) return false;
    if (manifest?.name === name || entryIn("dependencies") !== undefined) return true;
    return entryIn("peerDependencies") !== undefined && !(isJsonObject(peer) && peer.optional === true);
  });
}
