import { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { LIMITS } from "@toolglass/rules";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { ReadError } from "../read-error";
import { type Contents, DamagedArchive, Gathering } from "./contents";

const CHUNK_BYTES = 256 * 1024;
/** Room for an entry's header, long name and padding. */
const FRAME_BYTES = 3 * 1024;

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function takeEntry(entry: ReadEntry, gathering: Gathering): void {
  // npm installs no links, and drops the top folder whatever it is called.
  const name = entry.path.split("/").slice(1).join("/");
  if (entry.type.endsWith("Link")) gathering.doubt("It holds a link, which was not followed", name);
  if (!entry.type.endsWith("File") || name === "") return void entry.resume();
  const bytes = Buffer.allocUnsafeSlow(entry.size);
  let filled = 0;
  entry.on("end", () => gathering.add(name, bytes.subarray(0, filled)));
  entry.on("data", (chunk: Buffer) => {
    filled += chunk.copy(bytes, filled);
  });
}

/** Unpacks a tarball in memory. The parser is npm's own, since two parsers can be made to see different files. */
export async function unpackTar(archive: Buffer, maxBytes?: number): Promise<Contents> {
  const gathering = new Gathering(maxBytes);
  let fault: unknown;
  const parser = new Parser({ strict: true, brotli: false, zstd: false });
  const note = (error: unknown): void => {
    fault ??= error;
  };
  let hasEnded = false;
  parser.on("eof", () => {
    hasEnded = true;
  });
  parser.on("error", note);
  parser.on("ignoredEntry", (entry: ReadEntry) => gathering.doubt("It holds an entry of an unknown kind", entry.path));
  parser.on("entry", (entry: ReadEntry) => {
    try {
      gathering.count(entry.size);
      takeEntry(entry, gathering);
    } catch (error) {
      note(error);
      entry.resume();
    }
  });

  // Inflated here and not by the parser, so that bytes between and after the entries count too.
  const chunks = isGzip(archive) ? createGunzip({ chunkSize: CHUNK_BYTES }).end(archive) : Readable.from([archive]);
  let inflated = 0;
  try {
    for await (const chunk of chunks as AsyncIterable<Buffer>) {
      if (inflated === 0 && isGzip(chunk)) throw new DamagedArchive();
      inflated += chunk.length;
      if (inflated > gathering.maxBytes + LIMITS.packageFiles * FRAME_BYTES) throw gathering.pastBytes();
      // The parser reads nothing past the end, but would copy all that it has been given for each further chunk.
      if (!hasEnded) parser.write(chunk);
      if (fault) throw fault;
    }
    parser.end();
    if (fault || inflated === 0) throw fault;
  } catch (error) {
    throw error instanceof ReadError ? error : new DamagedArchive();
  }
  return gathering.contents;
}
