import {
  type CodePins,
  type Diff,
  diffSurfaces,
  type Failure,
  isMeaningful,
  isOpen,
  type Lock,
  type LockSource,
} from "@toolglass/rules";
import type { Options } from "../options";
import { withProgress } from "../output/progress";
import { listNames } from "../output/style";
import { type PinReading, packageKey, readPins, type StartedPackage } from "../pins/read-pins";
import { downloadedBy } from "../sandbox/downloaded";
import type { Target } from "../target";
import { diffWithLock } from "./compare";
import { defaultLockPath, readLockFile } from "./lock-file";
import type { ReleaseDiffs } from "./source-changes";

/** All that can be held against a lock while nothing has been started. */
export interface BeforeStart {
  /** How the target is reached now. It has `code` if that was compared. */
  source: LockSource;
  diff: Diff;
  releases?: ReleaseDiffs;
  /** Set unless its config alone is an escalation. */
  pins?: PinReading;
  /** It would run other code than was sealed, or with a wider reach. */
  isOther: boolean;
  /** Why code that the lock pins could not be compared. */
  fault?: Failure;
}

async function diffRelease(
  { requested, pin }: StartedPackage,
  sealed: string,
  options: Options,
): Promise<Diff | undefined> {
  if (!requested) return undefined;
  const { readApart } = await import("../remote/read-apart");
  const [before, after] = await withProgress(`Reading what changed in ${pin.name}`, options.quiet, () =>
    Promise.all(
      [sealed, pin.version].map((version) =>
        readApart({ ...requested, source: { ...requested.source, version } }, { timeoutMs: options.timeout }),
      ),
    ),
  );
  if (before?.status !== "read" || after?.status !== "read") return undefined;
  const diff = diffSurfaces(before.surface, after.surface);
  return { ...diff, complete: diff.complete && !isOpen(after.surface) };
}

async function diffReleases(sealed: CodePins, { packages }: PinReading, options: Options): Promise<ReleaseDiffs> {
  const releases: ReleaseDiffs = new Map();
  for (const now of packages) {
    const { version, digest } = sealed.packages.find((pin) => packageKey(pin) === packageKey(now.pin)) ?? {};
    const hasMoved = version && digest && now.pin.digest && version !== now.pin.version;
    const diff = hasMoved && (await diffRelease(now, version, options));
    if (diff) releases.set(packageKey(now.pin), diff);
  }
  return releases;
}

/** A package that the lock pins, and whose registry now gives no digest. */
export function lostPin(sealed: CodePins | undefined, { packages }: PinReading): Failure | undefined {
  const lost = packages.find(
    ({ pin, isInstalled }) =>
      !pin.digest &&
      !isInstalled &&
      pin.ecosystem !== "oci" &&
      sealed?.packages.some((one) => one.digest && packageKey(one) === packageKey(pin)),
  );
  const cause = lost?.fault ?? "Its registry gave no digest.";
  return (
    lost && { status: "unreachable", reason: `Which release of ${lost.pin.name} would run could not be told. ${cause}` }
  );
}

export async function compareBeforeStart(
  target: Target,
  lock: Lock,
  projectRoot: string,
  options: Options,
): Promise<BeforeStart> {
  const { line, fromConfig } = target;
  const compare = (source: LockSource, releases?: ReleaseDiffs): BeforeStart => {
    const diff = diffWithLock(lock, { source, surface: lock.surface, fromConfig, releases });
    const isOther = diff.level === "escalation" || diff.changes.some(({ rule }) => rule === "change-pinned-code");
    return { source, diff, releases, isOther: line !== undefined && isOther };
  };
  const written = compare(target.sourceIn(projectRoot));
  if (!line) return written;
  // A command that has escalated may name any registry, so that is not asked. Whoever typed it has chosen its code, if
  // that is on their machine already.
  if (written.isOther) return { ...written, isOther: fromConfig === true || downloadedBy(line) !== undefined };

  const pins = await readPins(line, projectRoot, options);
  const sealed = lock.source.code;
  if (!sealed || !("command" in written.source || "url" in written.source)) return { ...written, pins };
  const isMissing = Object.keys(sealed.files).length > 0 && Object.keys(pins.code.files).length === 0;
  const code = isMissing ? { ...pins.code, files: sealed.files, packages: sealed.packages } : pins.code;
  const missing: Failure = {
    status: "not-found",
    reason: "The files that its lock pins are not here. Build or install them first.",
  };
  const fault = isMissing ? missing : options.offline ? undefined : lostPin(sealed, pins);
  return { ...compare({ ...written.source, code }, await diffReleases(sealed, pins, options)), pins, fault };
}

/** The code that the target's command would start now, if this folder's lock pins all of it and vouches for it. */
export async function sealedPins(target: Target, options: Options): Promise<PinReading | undefined> {
  const file = readLockFile(defaultLockPath(options.name ?? target.name));
  if (file.status !== "read" || file.lock.source.type !== "command" || unpinnedText(file.lock.source)) return undefined;
  const { diff, fault, source, pins } = await compareBeforeStart(target, file.lock, process.cwd(), options);
  return isMeaningful(diff) || fault || unpinnedText(source) ? undefined : pins;
}

/** What a lock leaves unpinned of the code that a command starts, in a sentence. */
export function unpinnedText({ code }: LockSource): string | undefined {
  if (!code) return "Its lock does not pin code. Seal it again with --force to add that.";
  const packages = code.packages.filter(({ digest }) => !digest).map(({ name }) => name);
  const parts = [...(packages.length > 0 ? [listNames(packages)] : []), ...code.unpinned];
  return parts.length > 0 ? `Its lock does not pin code for ${parts.join(", nor for ")}.` : undefined;
}
