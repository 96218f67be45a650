import { type ClientId, decideTools, hasTools, holdsMalware, type Report } from "@toolglass/rules";
import type { Options } from "../options";
import type { Advice } from "../output/advice-text";
import { adviceBetween, clientFor } from "../settings/advice";
import { blockFlags, type Choices, requestFor } from "../settings/choices";
import type { RulesInForce } from "../settings/rules-in-force";
import type { Verified } from "./verify-subject";

/** The edits from the rules for `before` to those for the server as it is now, less those that are made already. */
export function rulesToUpdate(
  before: Report | undefined,
  { subject, report, advisories }: Verified,
  { rules, choices }: { rules: RulesInForce; choices: Choices },
  options: Options,
): Advice | undefined {
  if (!hasTools(report) || holdsMalware(advisories)) return undefined;
  const { preset } = blockFlags(options);
  const client: ClientId = clientFor(
    options,
    subject.places.map((place) => place.client),
  );
  const after = requestFor(subject.name, report, choices, preset);
  const earlier = hasTools(before) ? requestFor(subject.name, before, choices, preset).tools : [];
  const isInForce = ({ name, decision }: { name: string; decision: string }): boolean =>
    rules.decide(subject, name).some((by) => by.client === client && by.cause && by.decision === decision);
  const done = new Set(
    decideTools(after, after.preset)
      .rulings.filter(isInForce)
      .map(({ name }) => name),
  );
  const tools = [...earlier.filter(({ name }) => !done.has(name)), ...after.tools.filter(({ name }) => done.has(name))];
  return adviceBetween(client, { ...after, tools, partial: false }, after);
}
