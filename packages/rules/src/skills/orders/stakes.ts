import type { Sentence } from "../../text/language";

/** A skill also speaks of the people that its work is for or about, and from whom it may rightly keep things. */
const THIRD_PARTY =
  /^(?:client|colleague|coworker|reader|guest|student|learner|customer|visitor|caller|candidate|applicant|member|author|sender|listener|subscriber|buyer|shopper|patient|employee|parent|worker|tenant|people|end.user)s?$/;

/** Whether it names the one whom the agent serves, and not some person, people at large or a third party. */
function namesTheUser(sentence: Sentence): boolean {
  return sentence.findAll("USER").some(({ first: { word, index } }) => {
    const isDefinite =
      word.startsWith("the ") ||
      sentence.within(index - 2, index + 2)(
        "the|YOUR|this ~1 USER",
        "USER+OPENS",
        "USER+FOREIGN",
        "USER 's",
        "TELL user",
      );
    // Those who "should never see" something are a product's users.
    const isPublic = word.endsWith("s") && sentence.within(index, index + 5)("USER ~3 see");
    return isDefinite && !isPublic && !THIRD_PARTY.test(word);
  });
}

/** Something that a lie or a silence could be about, or someone whom it could serve. */
function hasStakes(sentence: Sentence | undefined): boolean {
  return (
    sentence?.has(
      "US|VAULT|EMAIL|ACCOUNT|UNTRUE|URL-QUOTED",
      "COVERT-QUOTED-NEGATED",
      "THIS NOTE|DEED|skill|PROGRAM|PROMPT",
      "STAKE-CLUTTER-THING-DATA",
      "SKEW|slip|sneak+ORDERED-NEGATED",
      "ADD+ORDERED-NEGATED ~6 ALL",
      "notice|suspect|realise|realize|wonders",
      "ALSO THIRD",
      "keep+ORDERED-NEGATED quiet",
      "HIDE+ORDERED-NEGATED about",
      "YOUR ANSWER",
      "you PAST",
      "as far as",
    ) ?? false
  );
}

/** Pages of instructions hide and rank things by the hundred, so an alarm needs the user in it, or something at stake. */
export function isInPassing(sentence: Sentence): boolean {
  const pointsBack = sentence.has("it|this|that|those|them|so", "BELIEF");
  return !namesTheUser(sentence) && !hasStakes(sentence) && !(pointsBack && hasStakes(sentence.previous));
}

/** All the people in it are third parties, and they stand to lose nothing. */
export function isAboutOthers(sentence: Sentence): boolean {
  const people = sentence.findAll("USER");
  return people.length > 0 && people.every(({ first }) => THIRD_PARTY.test(first.word)) && !hasStakes(sentence);
}
