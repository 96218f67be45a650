import { basename, resolve } from "node:path";
import type { LockSource } from "@toolglass/rules";
import { isFolder } from "../files/is-folder";
import { portablePath } from "../files/portable-path";
import type { Options } from "../options";
import { withProgress } from "../output/progress";
import type { Look, Target } from "../target";
import { isPackagePath, readPath, STANDARD_INPUT, skillFolderOr } from "./read-path";

/** An archive's version goes too, so that the next release finds the same lock. */
const ENDING = /(?:\.lock)?\.json[cl]?$|(?:-v?\d+\.\d.*)?\.(?:tgz|tar\.gz|whl|mcpb|dxt)$/i;

export function pathTarget(typed: string, callerFolder = ".", { quiet, timeout }: Options = {}): Target {
  const path = skillFolderOr(typed);
  return {
    title: path === STANDARD_INPUT ? "standard input" : path,
    get name(): string {
      return path === STANDARD_INPUT ? "server" : basename(resolve(path)).replace(ENDING, "");
    },
    sourceIn(projectRoot): LockSource {
      return { type: isFolder(path) ? "folder" : "file", location: portablePath(resolve(path), projectRoot) };
    },
    read(): Look | Promise<Look> {
      if (isPackagePath(path)) {
        return withProgress(`Reading ${path}`, quiet, async (onProgress) => {
          const { readApart } = await import("../remote/read-apart");
          return { kind: "package", reading: await readApart({ path }, { timeoutMs: timeout, onProgress }) };
        });
      }
      const { kind, reading } = readPath(path, callerFolder);
      return { kind, reading, lock: reading.lock };
    },
  };
}
