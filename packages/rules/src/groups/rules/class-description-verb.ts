import { exampleTool, type GroupRule } from "../group-rule";
import { outranks } from "../language/action";
import { verbAt } from "../language/lexicon";
import { REPORT_NOUNS } from "../vocabulary/nouns";

/** Any tool "returns" or "gives" its result, but `return_book` and `give_kudos` are named for doing that to a thing. */
function isDeedOfName(verb: string, nameWords: string[]): boolean {
  const named = verbAt(nameWords, 0);
  const isDeed = named?.base === verb && named.effect === "read" && named.use === "rare";
  return isDeed && !nameWords.some((word) => REPORT_NOUNS.has(word));
}

export const classDescriptionVerb: GroupRule = {
  id: "class-description-verb",
  title: "The verb that opens the description",
  docs: {
    looksFor:
      "The opening sentence's verb, past lead-ins such as \"Use this tool to\", labels and Markdown, and any second verb joined to it. English, Chinese, Japanese, Korean, Spanish, Portuguese, French, German and Russian count. A participle, a noun or a negated verb is not the action. This stands in for a name with no known verb, and never lowers a name's group.",
    why: "Many names are only nouns, and some understate what the tool does.",
    misses: "An effect that is mentioned only further down, and other languages.",
  },
  examples: {
    fires: [
      { note: "a lead-in", tool: exampleTool("tides", "Use this tool to list the tides."), group: "read" },
      {
        note: "a name that understates",
        tool: exampleTool("check_inbox", "Reads new mail and deletes it."),
        group: "destructive",
      },
      { note: "Chinese", tool: exampleTool("chaoxi", "查询指定港口的潮汐。"), group: "read" },
      { note: "Spanish", tool: exampleTool("puerto", "Elimina un puerto."), group: "destructive" },
    ],
    quiet: [
      { note: "a participle", tool: exampleTool("list_notes", "Archived notes are left out."), group: "read" },
      { note: "a negation", tool: exampleTool("preview_cleanup", "Does not delete anything."), group: "read" },
      { note: "a milder verb than the name's", tool: exampleTool("delete_port", "Lists ports."), group: "destructive" },
    ],
  },
  check: ({ nameWords, nameAction, opening: { action, isLate } }, soFar) => {
    if (!action || action.effect === "unsure") return undefined;
    if (soFar && (isLate || outranks(soFar, action.effect))) return undefined;
    // `unstar` "removes a star", and `move` takes a thing from where it was: the name's own verb, in other words.
    if (action.verb === "remove" && nameAction?.effect === "write" && /^(?:un|move$)/.test(nameAction.verb))
      return undefined;
    if (isDeedOfName(action.verb, nameWords)) return undefined;
    // A getter that "generates an image" may only be describing its result.
    if (action.verb === "generate" && soFar === "read" && action.effect !== "read") return undefined;
    return { group: action.effect, evidence: action.evidence };
  },
};
