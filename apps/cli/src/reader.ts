// The process that `readApart` starts. It reads one package, and is then ended.
import type { ReadOptions } from "@toolglass/collect/source";
import { setEngineFlags } from "./engine-flags";
import type { ReaderMessage, ReaderRequest } from "./remote/read-apart";

const send = (message: ReaderMessage): void => void process.send?.(message);

setEngineFlags();
process.on("disconnect", () => process.exit());
process.on("message", async (request: ReaderRequest) => {
  const options: ReadOptions = { timeoutMs: request.timeoutMs, onProgress: (step) => send({ step }) };
  const reading =
    "path" in request
      ? await (await import("./remote/read-local-package")).readLocalPackage(request.path, options)
      : await (await import("./remote/read-package")).readHosted(request.source, options, request.urls);
  send({ reading });
});
