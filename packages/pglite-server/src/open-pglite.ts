import { existsSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { messageOf, StartError, syncPath } from "@toolglass/program";
import { DurableFS } from "./durable-fs";

const SYNCS_AT_ONCE = 64;

const SETTINGS = [
  "shared_buffers=64MB",
  "min_wal_size=32MB",
  "max_wal_size=128MB",
  // The default, fdatasync, never leaves WebAssembly.
  "wal_sync_method=fsync",
];

const OPTIONS: PGliteOptions = {
  extensions: { pg_trgm },
  startParams: [
    // -F turns fsync off.
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
    ...SETTINGS.flatMap((setting) => ["-c", setting]),
  ],
};

/** Opens the database in a folder that the caller has locked, or else in memory, from `files` if there are any. */
export async function openPglite(folder: string | undefined, files?: Blob): Promise<PGlite> {
  if (folder === undefined) return PGlite.create({ ...OPTIONS, loadDataDir: files });
  const dataDir = join(folder, "pgdata");
  // A first start that is killed leaves half a database, which has never held data and would never open.
  const unfinished = join(folder, "pgdata.unfinished");
  if (existsSync(unfinished)) await rm(dataDir, { recursive: true, force: true });
  const isNew = !existsSync(dataDir);
  if (isNew) await writeFile(unfinished, "").then(() => syncPath(folder));
  try {
    const pglite = await PGlite.create({ ...OPTIONS, fs: new DurableFS(dataDir) });
    if (isNew) {
      // PGlite writes a new database's files itself, past Postgres and its syncs.
      await syncTree(dataDir);
      await rm(unfinished);
      for (const path of [folder, dirname(folder)]) await syncPath(path);
    }
    return pglite;
  } catch (error) {
    throw new StartError(
      `The database in ${folder} did not open (${messageOf(error)}). Check that its files belong to you and that the ` +
        "disk has room, or restore a backup into a new DATA_DIR.",
      { cause: error },
    );
  }
}

async function syncTree(folder: string): Promise<void> {
  const paths = [folder, ...(await readdir(folder, { recursive: true })).map((path) => join(folder, path))];
  while (paths.length > 0) await Promise.all(paths.splice(0, SYNCS_AT_ONCE).map(syncPath));
}
