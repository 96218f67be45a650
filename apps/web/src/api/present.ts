import { displayText, holdsMalware, summaryOf, withoutRulesForMalware } from "@toolglass/rules";
import {
  type EntryView,
  type EventView,
  type Listing,
  pagePath,
  type ScanView,
  type Settings,
  type SubjectView,
  targetText,
} from "@toolglass/services";
import type { z } from "zod";
import type { changeEventSchema, listingSchema, registryEntrySchema, scanSchema, subjectSchema } from "./schemas";

// Each answer is built field by field, so that a new column can never leak into the API unnoticed.

type Wrapper = ScanView | { reason: string };

export const presentWrapper = (wrapper: Wrapper): { id?: string; reason?: string } =>
  "id" in wrapper ? { id: wrapper.id } : { reason: wrapper.reason };

export function presentScan(scan: ScanView, wrapper?: Wrapper): z.input<typeof scanSchema> {
  const { id, state, slug, kind, title, pageUrl, report, published, snapshotUrl, waitReason } = scan;
  const times = { createdAt: scan.createdAt.toISOString(), finishedAt: scan.finishedAt?.toISOString() };
  return {
    id,
    state,
    slug,
    kind,
    title,
    pageUrl,
    report: report && withoutRulesForMalware(report),
    published,
    snapshotUrl,
    waitReason,
    ...times,
    wrapper: wrapper && presentWrapper(wrapper),
  };
}

export function presentListing(listing: Listing): z.input<typeof listingSchema> {
  const { slug, kind, title, pageUrl, deprecated, isExample, status, verdict } = listing;
  return {
    slug,
    kind,
    title,
    pageUrl,
    deprecated,
    isExample,
    status,
    host: listing.host ?? undefined,
    description: listing.description ?? undefined,
    registryName: listing.registryName ?? undefined,
    summary: verdict ? summaryOf(verdict) : undefined,
    toolCount: listing.toolCount ?? undefined,
    openList: verdict?.open,
    groups: verdict?.groups,
    findings: verdict?.findings,
    labels: verdict?.labels,
    advisories: verdict?.advisories && {
      checked: verdict.advisories.checked,
      count: verdict.advisories.items.length,
      malware: holdsMalware(verdict.advisories),
    },
    matched: listing.matched,
    scannedAt: listing.scannedAt?.toISOString(),
    changedAt: listing.changedAt?.toISOString(),
  };
}

/** Undefined for a notice, which compares nothing. */
export function presentChange(event: EventView): z.input<typeof changeEventSchema> | undefined {
  const { id, slug, title, level, summary, from, to, diffUrl, pageUrl, rulesVersion, createdAt } = event;
  if (!level || !from || !to || !diffUrl) return undefined;
  return {
    id,
    slug,
    title,
    level,
    summary,
    from,
    to,
    diffUrl,
    pageUrl,
    rulesVersion,
    createdAt: createdAt.toISOString(),
  };
}

function shown(text: string | null | undefined): string | undefined {
  return text ? displayText(text) : undefined;
}

function presentEntry(entry: EntryView): z.input<typeof registryEntrySchema> {
  const { name, version, status, ownership } = entry;
  const parts = entry.parts.map(({ kind, type, address, slug, notScanned }) => ({
    kind,
    type,
    address,
    slug,
    notScanned,
  }));
  return { name, title: shown(entry.title), description: shown(entry.description), version, status, ownership, parts };
}

export function definitionsFileName(slug: string): string {
  return `${slug}.json`;
}

export function presentSubject(
  view: SubjectView,
  entries: EntryView[],
  settings: Settings,
): z.input<typeof subjectSchema> {
  const { subject, source, pageUrl, current, partial, lastScan, lastChange } = view;
  const { slug, kind, title, listed } = subject;
  const nameOption = current?.report.tools ? ` --name ${view.defaultName}` : "";
  return {
    ...{ slug, kind, title, pageUrl, listed },
    description: shown(subject.description),
    target: source && targetText(source, settings),
    report: current && withoutRulesForMalware(current.report),
    snapshot: current?.hash,
    confirmedAt: view.confirmedAt?.toISOString(),
    partialReport: partial && withoutRulesForMalware(partial.report),
    published: view.published?.report,
    lastScan: lastScan
      ? {
          status: lastScan.status,
          reason: lastScan.reason,
          at: lastScan.at.toISOString(),
          advisories: lastScan.advisories,
        }
      : null,
    lastChange: lastChange && presentChange(lastChange),
    definitionsUrl: current && `${settings.publicUrl}/api/v1${pagePath(subject)}/definitions?snapshot=${current.hash}`,
    reproduce: current && `toolglass inspect ${definitionsFileName(slug)}${nameOption}`,
    registryEntries: entries.map(presentEntry),
    skills: view.collection?.flatMap(({ kind, folder, name, target }) =>
      !kind && target ? { folder, name, target } : [],
    ),
    plugins: view.collection?.flatMap(({ kind, folder, name, target }) => (kind ? { folder, name, target } : [])),
  };
}
