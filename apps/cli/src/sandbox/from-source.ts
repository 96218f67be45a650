import { startedDownload } from "@toolglass/rules";
import type { Options } from "../options";
import { withProgress } from "../output/progress";
import { pathOfDownload } from "../pins/launches";
import { requestedBy } from "../pins/registry";
import { readApart } from "../remote/read-apart";
import { redactArguments } from "../secrets/arguments";
import { type Look, unreadable } from "../target";
import type { Downloaded } from "./downloaded";

export async function readFromSource({ launch, downloads, folder }: Downloaded, options: Options): Promise<Look> {
  const download = downloads.length === 1 ? downloads[0] : downloads.find((one) => one === startedDownload(launch));
  const archive = download && pathOfDownload(download);
  if (archive) {
    return { kind: "package", reading: await readApart({ path: archive }, { timeoutMs: options.timeout }) };
  }
  const requested = download && requestedBy({ launch, download, folder }, options);
  if (!requested) return unreadable("It is not one package of a registry that Toolglass knows and reads.");
  const start = { entry: launch.program, args: redactArguments(launch.programArgs) };
  const reading = await withProgress(`Reading ${requested.source.name}`, options.quiet, (onProgress) =>
    readApart({ ...requested, source: { ...requested.source, start } }, { timeoutMs: options.timeout, onProgress }),
  );
  return { kind: "package", reading };
}
