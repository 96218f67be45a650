import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectOnce } from "@toolglass/db";
import { startStack } from "@toolglass/launcher";
import { withEmptyDatabase } from "@toolglass/pglite-server/testing";
import { startFixture } from "@toolglass/testkit";
import { startGithub } from "@toolglass/testkit/github";
import { startNpmRegistry } from "@toolglass/testkit/npm";
import { startOsv } from "@toolglass/testkit/osv";
import { startEverythingServer } from "@toolglass/testkit/published";
import { createSigstore } from "@toolglass/testkit/sigstore";
import { startSmtpReceiver } from "@toolglass/testkit/smtp";
import { startWebhookReceiver } from "@toolglass/testkit/webhook";

export const ADMIN_TOKEN = "an-admin-token-for-browser-tests";

/** The built site, worker and embedded database as `npm start` runs them, with all they talk to on loopback. */
export async function startWorld() {
  const [dataDir, servers, everything, npm, osv, github, smtp, webhooks] = await Promise.all([
    mkdtemp(join(tmpdir(), "toolglass-e2e-")).then(withEmptyDatabase),
    startFixture(),
    startEverythingServer(),
    startNpmRegistry(),
    startOsv(),
    startGithub(),
    startSmtpReceiver(),
    startWebhookReceiver(),
  ]);
  const rootFile = join(dataDir, "trusted_root.json");
  const sigstore = await createSigstore(rootFile);
  const stopSurroundings = async () => {
    await Promise.all([
      servers.stop(),
      everything.stop(),
      npm.stop(),
      osv.stop(),
      github.stop(),
      smtp.close(),
      webhooks.close(),
    ]);
    await rm(dataDir, { recursive: true, force: true });
  };
  const stack = await startStack({
    dataDir,
    env: {
      NEXT_DIST_DIR: process.env.NEXT_DIST_DIR,
      ADMIN_TOKEN,
      ALLOW_PRIVATE_HOSTS: [servers.host, everything.host, webhooks.host].join(","),
      NPM_REGISTRY_URL: npm.origin,
      PYPI_URL: npm.origin,
      OSV_URL: osv.origin,
      SIGSTORE_ROOT: rootFile,
      GITHUB_URL: github.url,
      GITHUB_API_URL: github.apiUrl,
      SMTP_URL: smtp.url,
      RESCAN_COOLDOWN_SECONDS: "0",
      RESCAN_INTERVAL_SECONDS: "3",
      SCANS_PER_MINUTE: "1000",
      LOG_LEVEL: "warn",
    },
  }).catch(async (error: unknown) => {
    await stopSurroundings();
    throw error;
  });
  const sql = connectOnce(stack.env.DATABASE_URL);
  /** Pages are rescanned every few seconds here, and a journey's own would go on costing the later ones. */
  const endRescans = () => sql`UPDATE scan_states SET next_scan_at = NULL WHERE next_scan_at > now()`;
  const stop = async () => {
    await sql.end();
    await stack.stop();
    await stopSurroundings();
  };
  return { stack, servers, everything, npm, osv, sigstore, github, smtp, webhooks, endRescans, stop };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
