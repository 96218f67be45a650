import { holdsMalware, type PackageManifest, SEVERITIES } from "@toolglass/rules";
import type { Options } from "../options";
import type { Outside, PackageAdvisories } from "../output/outside-text";
import { type StartedPackage, startedPackages } from "../pins/read-pins";
import type { Look, Target } from "../target";

const notChecked = (reason: string): PackageAdvisories => ({ checked: false, reason, items: [] });

async function adviseOn({ pin, requested, fault }: StartedPackage, isMissing = false): Promise<PackageAdvisories> {
  if (!requested) return notChecked(fault ?? "It is not known to come from one npm or PyPI registry.");
  const { source, urls } = requested;
  // A registry that only an unsealed config names is not asked which release that is.
  if (!pin.version && (fault || Object.keys(urls).length > 0)) return notChecked(fault ?? "Its version is not known.");
  const [{ checkAdvisories }, { withAccess }] = await Promise.all([
    import("@toolglass/collect/advisories"),
    import("../remote/access"),
  ]);
  const found = await withAccess(
    (access) => checkAdvisories({ ...source, version: pin.version ?? source.version }, access, { isMissing }),
    urls,
  );
  return { ...found, items: found.items.map((item) => ({ ...item, package: pin.name, version: found.version })) };
}

/** Undefined for a command that starts no package. They count as checked only if each was. */
export async function advisoriesOf(
  packages: StartedPackage[],
  { offline }: Options,
): Promise<PackageAdvisories | undefined> {
  if (packages.length === 0) return undefined;
  if (offline) return notChecked("With --no-start nothing is contacted.");
  const answers = await Promise.all(packages.map((one) => adviseOn(one)));
  if (answers.length === 1) return answers[0];
  const items = answers
    .flatMap((one) => one.items)
    .sort((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  const { checked = true, reason } = answers.find((one) => !one.checked) ?? {};
  return { checked, reason, items };
}

const manifestOf = ({ reading }: Look): PackageManifest | undefined =>
  reading.status === "read" ? reading.surface.manifest : undefined;

/** Undefined for a target that neither is nor starts a package. */
export async function advisoriesOfTarget(
  { line, release }: Target,
  look: Look,
  options: Options,
): Promise<PackageAdvisories | undefined> {
  if (line) return advisoriesOf(await startedPackages(line, options), options);
  const manifest = manifestOf(look);
  if (!release) return manifest && notChecked("Only a release that is read from npm or PyPI is looked up.");
  const pin = { ecosystem: release.kind, name: release.name, version: manifest?.version };
  const started = { pin, requested: { source: release, urls: {} } };
  if (look.reading.status !== "not-found") return manifest && adviseOn(started);
  // A registry takes malware down, and then it must not pass for a slip of the keyboard.
  const advisories = await adviseOn(started, true);
  return holdsMalware(advisories) ? advisories : undefined;
}

async function provenanceOf({ line, release }: Target, look: Look): Promise<Outside["provenance"]> {
  const manifest = manifestOf(look);
  if (line || !manifest || release?.kind !== "npm") return undefined;
  const [{ checkProvenance }, { withAccess }] = await Promise.all([
    import("@toolglass/collect/provenance"),
    import("../remote/access"),
  ]);
  return withAccess((access) => checkProvenance(manifest, access));
}

export async function lookOutside(target: Target, look: Look, options: Options): Promise<Outside> {
  const [advisories, provenance] = await Promise.all([
    advisoriesOfTarget(target, look, options),
    provenanceOf(target, look),
  ]);
  return { advisories, provenance };
}
