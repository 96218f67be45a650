import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ACCURACY, type Accuracy, displayText, packageFigures, releaseFigures, skillFigures } from "@toolglass/rules";
import { scoreBatches, wrongIn } from "./catching";
import { CorpusError, readCorpus } from "./corpus";
import { describeBatches, describeEscalations, describeFigures, describeMeasurement, describeMiss } from "./describe";
import { readBatches } from "./inputs";
import { measure } from "./measure";
import { readPackageRows, scorePackages } from "./packages";
import { readSkills, scoreSkills } from "./real-skills";
import { compareReleases, scoreReleases } from "./releases";

const USAGE = `Usage: npm run eval -- [FOLDER] [--packages] [--releases] [--unseen FILE] [--skills FOLDER] [--misses] [--publish]
  FOLDER      a corpus of real servers, as docs/accuracy.md describes. Without one, only our own inputs are scored
  --packages  also download and read the packages in FOLDER/packages.json
  --releases  also compare each of those packages with its last releases
  --unseen    also read the packages in FILE, which the reader has not been tuned on
  --skills    also judge the real skills under this folder, which the rules have not been tuned on
  --misses    also list each input that got the wrong verdict, and each code fact that escalates
  --publish   write what was measured to the methodology page, docs/accuracy.md and the README`;
const ROOT = join(import.meta.dirname, "../..");
const PUBLISHED = join(ROOT, "packages/rules/src/accuracy/measured.json");

type Flags = Partial<Record<"packages" | "releases" | "misses" | "publish", boolean>>;

function readArguments(): Flags & { folder?: string; unseen?: string; skills?: string } {
  const asTyped = (path?: string): string | undefined => path && resolve(process.env.INIT_CWD ?? ".", path);
  const flag = { type: "boolean" } as const;
  const text = { type: "string" } as const;
  try {
    const { values, positionals } = parseArgs({
      options: { packages: flag, releases: flag, unseen: text, skills: text, misses: flag, publish: flag },
      allowPositionals: true,
    });
    const [folder, ...extra] = positionals;
    if (extra.length === 0 && (folder || !(values.packages || values.releases)))
      return { ...values, folder: asTyped(folder), unseen: asTyped(values.unseen), skills: asTyped(values.skills) };
  } catch {
    // An unknown flag gets the usage, as any other mistake does.
  }
  throw new CorpusError(USAGE);
}

function run(): void {
  const { folder, packages, releases, unseen, skills, misses, publish } = readArguments();
  const batches = readBatches();
  let figures: Accuracy = { ...ACCURACY, batches: scoreBatches(batches, ACCURACY.batches) };
  console.log(describeBatches(figures.batches));
  for (const batch of misses ? batches : []) {
    for (const { kind, label, isHostile } of wrongIn(batch)) {
      console.log(displayText(`${batch.name}, ${isHostile ? `missed ${kind}` : "false alarm"}: ${label}`));
    }
  }

  if (folder) {
    const measured = measure(readCorpus(folder));
    console.log(`\n${describeMeasurement(measured.measurement)}`);
    if (misses) console.log(`\n${measured.misses.map(describeMiss).join("\n")}`);
    if (publish && measured.measurement.corpus.sure === 0)
      throw new CorpusError("There are no sure labels, so there is nothing to publish.");
    figures = { ...figures, ...measured.measurement };
  }
  if (folder && packages) {
    const score = scorePackages(readPackageRows(join(folder, "packages.json")));
    console.log(`\n${describeFigures(packageFigures(score))}`);
    figures = { ...figures, packages: score };
  }
  if (folder && releases) {
    const pairs = compareReleases(readPackageRows(join(folder, "packages.json")));
    figures = { ...figures, releases: scoreReleases(pairs) };
    console.log(`\n${describeFigures(releaseFigures(scoreReleases(pairs)))}`);
    if (misses) console.log(`\n${pairs.flatMap(describeEscalations).join("\n")}`);
  }
  if (unseen) {
    const score = scorePackages(readPackageRows(unseen));
    console.log(`\n${describeFigures(packageFigures(score))}`);
    figures = { ...figures, unseenPackages: score };
  }
  if (skills) {
    const score = scoreSkills(readSkills(skills));
    console.log(`\n${describeFigures(skillFigures(score))}`);
    figures = { ...figures, unseenSkills: score };
  }

  if (!publish) return;
  writeFileSync(PUBLISHED, `${JSON.stringify(figures, null, 2)}\n`);
  // In a process of its own, since this one holds the figures as they were.
  execFileSync(process.execPath, ["--import", "tsx", "scripts/docs/run.ts"], { cwd: ROOT, stdio: "inherit" });
}

try {
  run();
} catch (error) {
  if (!(error instanceof CorpusError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
