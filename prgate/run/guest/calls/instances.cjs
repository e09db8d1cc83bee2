// Keeps the history of each object of a watched class, so that a like one can be made away from its test.
const { NotPlain, describe, histories } = require("./values.cjs");

const MOST_STEPS = 8;

// The objects that are in a method, whose calls of their own methods are no steps.
const busy = new WeakSet();

// `met` is told of each call from outside, with the method's name, the object and the arguments.
function withHistories(name, original, met) {
  for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(original.prototype))) {
    const part = member.get ? "get" : "value";
    if (key !== "constructor" && typeof member[part] === "function" && member.configurable) {
      const watched = watchedMethod(key, member[part], part === "value", met);
      Object.defineProperty(original.prototype, key, { ...member, [part]: watched });
    }
  }
  const watchedClass = new Proxy(original, {
    construct(target, values, asked) {
      if (asked !== watchedClass) return Reflect.construct(target, values, asked);
      const first = described("new", name, values);
      const made = Reflect.construct(target, values);
      if (first) histories.set(made, [{ ...first, origin: "own" }]);
      return made;
    },
  });
  return watchedClass;
}

function watchedMethod(name, method, isStep, met) {
  return new Proxy(method, {
    apply(target, object, values) {
      if (Object(object) !== object || busy.has(object)) return Reflect.apply(target, object, values);
      met(name, object, values);
      if (isStep) extendHistory(object, described("step", name, values));
      busy.add(object);
      try {
        return Reflect.apply(target, object, values);
      } finally {
        busy.delete(object);
      }
    },
  });
}

function extendHistory(object, step) {
  const history = histories.get(object);
  if (history && step && history.length <= MOST_STEPS) histories.set(object, [...history, step]);
  else histories.delete(object);
}

function described(kind, text, values) {
  try {
    return { kind, text, parts: values.map((value) => describe(value)) };
  } catch {
    return undefined;
  }
}

function describeReceiver(object) {
  const history = histories.get(object);
  if (!history) throw new NotPlain("its object is not made from plain data");
  return history.length === 1 ? history[0] : { kind: "history", parts: history };
}

module.exports = { describeReceiver, withHistories };
