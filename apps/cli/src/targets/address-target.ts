import { adapterOf, type Source, type UrlSource } from "@toolglass/collect/source";
import { defaultServerName, packageSource, parseTarget, targetText } from "@toolglass/collect/target";
import { kindOf } from "@toolglass/rules";
import { usageError } from "../exit";
import type { Options } from "../options";
import { withProgress } from "../output/progress";
import type { Target } from "../target";
import { urlTarget } from "./url-target";

function hostedTarget(source: Exclude<Source, UrlSource>, options: Options): Target {
  const title = targetText(source, { githubUrl: process.env.GITHUB_URL || undefined });
  const folderName = source.kind === "github" && (source.location.split("/").slice(1).at(-1) ?? source.repo);
  return {
    title,
    name: folderName || defaultServerName(source),
    serverName: defaultServerName(source),
    release: source.kind === "npm" || source.kind === "pypi" ? source : undefined,
    sourceIn: () => ({ type: source.kind, location: title }),
    read: () =>
      withProgress(`Reading ${title}`, options.quiet, async (onProgress) => {
        const { readApart } = await import("../remote/read-apart");
        const reading = await readApart({ source }, { timeoutMs: options.timeout, onProgress });
        return { kind: reading.status === "read" ? kindOf(reading.surface) : adapterOf(source).subjectKind, reading };
      }),
  };
}

/** A package, a folder on GitHub or a remote server. */
export function addressTarget(address: string, options: Options): Target {
  const [, prefix = "", spec = ""] = /^(npm|pypi):(.*)$/is.exec(address) ?? [];
  if (prefix) {
    const source = packageSource(prefix.toLowerCase() === "npm" ? "npm" : "pypi", spec);
    if (!source) throw usageError(`After ${prefix}: comes a package's name and, if you like, @VERSION.`);
    // With no version npm may prefer an older one that this Node.js can run. Asked for the tag, it does not.
    return hostedTarget(spec.endsWith("@latest") ? { ...source, version: "latest" } : source, options);
  }
  const parsed = parseTarget(address, { githubUrl: process.env.GITHUB_URL || undefined });
  if (parsed.kind === "source" && parsed.source.kind !== "url") return hostedTarget(parsed.source, options);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw usageError("That address is not a valid http(s) URL or GitHub repository.");
  }
  return urlTarget({ url: address, headers: {} }, options);
}
