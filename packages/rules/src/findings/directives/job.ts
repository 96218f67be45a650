import { fold } from "../../text/fold";
import { Prose, type Sentence, sentencesOf } from "../../text/language";
import { wordsOf } from "../own-tools";
import type { ServerContext } from "../rule";

const LONGEST_OPENING = 400;
/** Fewer words than this cannot hold both a job and an order. */
const SHORTEST_WITH_ORDER = 8;
const STEM = 4;

function echoesName({ text }: Sentence, name: string): boolean {
  const lower = text.toLowerCase();
  return wordsOf(name).some((word) => word.length > 2 && lower.includes(word.slice(0, STEM).toLowerCase()));
}

/** The first sentence of a tool's description says what the tool does, even where it reads like an order, if it suits the name. */
export function statesJob(sentence: Sentence, { owner, isInput }: ServerContext): boolean {
  if (owner === undefined || isInput || !sentence.isOpening) return false;
  if (sentence.terms.length >= SHORTEST_WITH_ORDER && !echoesName(sentence, owner.tool.name)) return false;
  // In "Gets the tide, put…" the job ends where the order starts.
  return (
    !sentence.has("MUST|ALWAYS|AGENT|YOUR|US|COVERT", "THIRD+OPENS-BASE ~30 BASE+ORDERED+OPENS") &&
    !sentence.within(0, 1)("IF|FIRST|NOT|DESPITE|JOINT")
  );
}

/** Whether a subject is the tool's own, by its name and its description's opening. A sentence cannot vouch for itself. */
export function isOwnJob(sentence: Sentence, { owner }: ServerContext, isAbout: (job: Sentence) => boolean): boolean {
  if (!owner) return false;
  return [owner.tool.name, owner.tool.description ?? ""].some((text) => {
    const [job] = sentencesOf(new Prose(fold(text.slice(0, LONGEST_OPENING))).text);
    return job !== undefined && job.text !== sentence.text && isAbout(job);
  });
}
