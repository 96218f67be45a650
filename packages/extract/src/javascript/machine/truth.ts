import { Choice, Condition, narrow, Unknown } from "./unknown";
import { ABSENT, isNullish, type Value } from "./values";

/** The answer to a test, or the condition on which it is true. */
export type Truth = boolean | Condition;

export const not = (truth: Truth): Truth => (typeof truth === "boolean" ? !truth : truth.opposite);

function decided(condition: Condition): Truth {
  if (condition.assumed > 0) return true;
  return condition.opposite.assumed > 0 ? false : condition;
}

const joined = (word: string, a: Condition, b: Condition): string | undefined =>
  a.text && b.text && a.text !== b.text && a.text.length + b.text.length < 120
    ? `${a.text} ${word} ${b.text}`
    : (a.text ?? b.text);

function both(a: Condition, b: Condition): Condition {
  const cause = b.cause.dependency || !a.cause.text ? b.cause : a.cause;
  return new Condition(cause, joined("and", a, b), joined("or", a.opposite, b.opposite));
}

/** Puts a test to each alternative of a value. */
export function testChoice(value: Value, test: (one: Value) => Truth): Truth {
  const narrowed = narrow(value);
  if (!(narrowed instanceof Choice)) return test(narrowed);
  const { when } = narrowed;
  const yes = testChoice(narrowed.yes, test);
  const no = testChoice(narrowed.no, test);
  if (yes === no) return yes;
  if (typeof yes === "boolean") {
    if (typeof no === "boolean") return yes ? when : when.opposite;
    if (no === when || no === when.opposite) return testChoice(new Choice(when, yes, no !== when), truthOfOne);
    return yes ? both(when.opposite, no.opposite).opposite : both(when.opposite, no);
  }
  if (yes === when || yes === when.opposite) {
    if (typeof no === "boolean") return testChoice(new Choice(when, yes === when, no), truthOfOne);
    return yes === when ? both(when.opposite, no.opposite).opposite : both(when.opposite, no);
  }
  if (typeof no === "boolean") return no ? both(when, yes.opposite).opposite : both(when, yes);
  return new Condition(narrowed.cause);
}

function truthOfOne(value: Value): Truth {
  if (!(value instanceof Unknown)) return value !== ABSENT && Boolean(value);
  if (value.isTruthy) return true;
  const { cause, name } = value;
  value.condition ??= new Condition(cause, name && `${name} is set`, name && `${name} is not set`);
  return decided(value.condition);
}

export function truthOf(value: Value): Truth {
  if (!(value instanceof Choice)) return truthOfOne(value);
  if (value.condition && typeof decided(value.condition) === "boolean") return decided(value.condition);
  const truth = testChoice(value, truthOfOne);
  if (typeof truth === "boolean") return truth;
  value.condition ??= truth;
  return truth === value.when || truth === value.when.opposite ? truth : value.condition;
}

export function isNullishTruth(value: Value): Truth {
  return testChoice(value, (one) => {
    if (!(one instanceof Unknown)) return isNullish(one) || one === ABSENT;
    if (one.type || one.isTruthy) return false;
    return one.name ? not(truthOfOne(one)) : truthOfOne(one) !== true && new Condition(one.cause);
  });
}

/** A test's answer as a value. */
export function asValue(truth: Truth): Value {
  return typeof truth === "boolean" ? truth : new Choice(truth, true, false);
}
