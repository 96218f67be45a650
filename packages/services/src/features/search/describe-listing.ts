import type { RegistryEntry } from "@toolglass/collect";
import type { listings, ScanStatus, Subject } from "@toolglass/db";
import { type AdvisoryTally, displayText, GROUPS, holdsMalware, isFolderKind, SEVERITIES } from "@toolglass/rules";
import { storableText } from "../../platform/storable-text";
import { type Gist, openingOf } from "../../store/verdicts/gist";
import { facetTerm, MARKS, RANK_STEP } from "./terms";
import { joinedWordOf, withStems, wordsOf } from "./words";

const DESCRIPTION_LENGTH = 300;
/** A row must stay small, or one server with thousands of tools would slow every search that passes over it. */
const MOST = { keyWords: 1_000, mentions: 150 };

export interface ListingFacts {
  subject: Pick<Subject, "id" | "kind" | "title" | "description" | "origin" | "changedAt">;
  status: ScanStatus | null;
  gist?: Gist;
  advisories?: AdvisoryTally;
  /** The registry entry that owns the page. */
  entry?: Pick<RegistryEntry, "name" | "title" | "status">;
  /** The names of other entries that point at it. */
  otherEntryNames?: string[];
}

export interface DescribedListing {
  row: Omit<typeof listings.$inferSelect, "terms">;
  terms: string[];
  /** Its words without their marks. */
  words: string[];
}

function facetsOf({ verdict: { findings, groups, labels = [] }, rules, capabilities }: Gist): string[] {
  const worst = SEVERITIES.findLastIndex((severity) => findings[severity] > 0);
  return [
    ...SEVERITIES.slice(0, worst + 1).map((severity) => facetTerm("severity", severity)),
    ...rules.map((rule) => facetTerm("finding", rule)),
    ...GROUPS.filter((group) => groups?.[group]).map((group) => facetTerm("group", group)),
    ...capabilities.map((id) => facetTerm("capability", id)),
    ...labels.map((label) => facetTerm("label", label)),
  ];
}

function advisoryFacetsOf({ checked, items }: AdvisoryTally): string[] {
  const values = {
    any: items.length > 0,
    malware: holdsMalware({ items }),
    none: checked && items.length === 0,
    "not-checked": !checked,
  };
  return Object.entries(values).flatMap(([value, holds]) => (holds ? facetTerm("advisory", value) : []));
}

/** The words that are `known`, then those of the texts, up to `most` in all. */
function distinctWords(texts: string[], known: string[], most: number): string[] {
  return [...new Set([...known, ...wordsOf(texts.join(" "))])].slice(0, most);
}

function rankOf({ subject, gist, entry }: ListingFacts): number {
  if (subject.origin === "example") return 0;
  if (entry?.status === "deprecated") return 4;
  if (gist?.toolCount || gist?.verdict.labels) return 1;
  return gist ? 2 : 3;
}

/** What the lists show of a subject, and the terms that find it. */
export function describeListing(facts: ListingFacts): DescribedListing {
  const { subject, status, gist, advisories, entry, otherEntryNames = [] } = facts;
  const section = isFolderKind(subject.kind) ? "skills" : "servers";
  const { name: ownName = "", toolNames = [], mentions = [], toolCount = null } = gist ?? {};
  const description = openingOf(subject.description ?? gist?.description, DESCRIPTION_LENGTH);
  const names = [subject.title, entry?.name ?? "", entry?.title ?? ""];

  const nameWords = distinctWords(names, [], MOST.keyWords);
  // What a server calls itself finds it, but never ahead of the server whose address or entry has that name.
  const keyTexts = [ownName, description, ...otherEntryNames, ...toolNames];
  const keyWords = distinctWords(keyTexts, nameWords, MOST.keyWords);
  const words = distinctWords(mentions, keyWords, keyWords.length + MOST.mentions);

  const wholeNames = [...names, ...names.map((name) => name.split("/").at(-1) ?? "")];
  const terms = new Set([
    facetTerm("kind", section === "skills" ? "skill" : subject.kind),
    facetTerm("status", status ?? "not-scanned"),
    ...(gist ? facetsOf(gist) : []),
    ...(advisories ? advisoryFacetsOf(advisories) : []),
    ...wholeNames.map((name) => MARKS.wholeName + joinedWordOf(name)),
    ...toolNames.map((name) => MARKS.wholeTool + joinedWordOf(name)),
    ...withStems(nameWords).map((word) => MARKS.name + word),
    ...withStems(keyWords).map((word) => MARKS.key + word),
    ...withStems(words).map((word) => MARKS.any + word),
  ]);
  return {
    row: {
      subjectId: subject.id,
      section,
      position: rankOf(facts) * RANK_STEP + subject.id,
      toolCount,
      changedAt: subject.changedAt,
      description: storableText(displayText(description), DESCRIPTION_LENGTH) || null,
      registryName: entry?.name ?? null,
      deprecated: entry?.status === "deprecated",
      verdict: gist ? { ...gist.verdict, advisories } : null,
    },
    terms: [...terms],
    words,
  };
}
