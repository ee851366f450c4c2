// The show words its messages for a command line. This rewords them for a phone.
import { labelOf } from "./words.js";

/** @param {string} text */
export function withCurlyQuotes(text) {
  return text.replace(/"([^"]*)"/g, "“$1”");
}

/** Leaves out advice that needs a terminal. @param {string} text */
export function withoutCommands(text) {
  const clauses = text.split(/(?<=[;,.]) (?=(?:[^"]*"[^"]*")*[^"]*$)/);
  const kept = clauses.filter(
    (clause, index) => index === 0 || !/`|(^|\s)--[a-z]/.test(clause.replace(/"[^"]*"/g, "")),
  );
  return kept
    .join(" ")
    .replace(/[;,]$/, "")
    .replace(/`([^`]*)`/g, "$1");
}

/**
 * @param {string} text @param {{id: string, name: string}[]} [effects]
 * @param {{id: string, label: string}[]} [params] of the effect that is showing
 */
export function plainWords(text, effects = [], params = []) {
  /** @param {string} id */
  const effectName = (id) => effects.find((each) => each.id === id)?.name || id;
  const plain = text
    .replace(/(; did you mean "|; there are none|\. There are: ).*$/s, "")
    .replace(
      /unknown (?:saved )?(preset|playlist|effect|media file) ("[^"]*")/,
      "the $1 $2 is no longer there",
    )
    .replace(/ \(SIG[A-Z]+\)( in its \w+ callback[^;]*)?/, "")
    .replace(/(?<=^|: )([a-z0-9-]+)(?= failed:| is unavailable:| is not running)/g, (id) => effectName(id))
    .replace(/^[\w-]+(?=: | takes )/, (id) =>
      labelOf(params.find((each) => each.id === id) ?? { id, label: "" }),
    );
  return withCurlyQuotes(withoutCommands(plain));
}
