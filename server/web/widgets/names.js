// Naming a preset, a scene or a playlist so that it differs from the others.

import { limits } from "../connection/protocol.js";
import { choose } from "./sheet.js";
import { inlineForm, textField } from "./widgets.js";
import { byteLength, titleOf } from "./words.js";

/** @typedef {{name: string, source?: string, version?: string}} Named */

/** Equal for names that a person would take for the same. @param {string} name */
function looseName(name) {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();
}

/** The name, with a number after it if one of the others is like it. @param {string} wanted @param {Named[]} others */
export function freeName(wanted, others) {
  const taken = new Set(others.map(({ name }) => looseName(name)));
  let name = wanted;
  for (let number = 2; taken.has(looseName(name)); ++number) name = `${wanted} ${number}`;
  return name;
}

/**
 * Asks what to do if one of the others has a name like it.
 * @param {string} wanted @param {Named[]} others @param {string} kind what they are called
 * @param {{mayReplace?: boolean}} [options]
 * @returns {Promise<{name: string, version: string} | null>} with the version of the one to replace, or ""
 */
export async function resolveNameClash(wanted, others, kind, { mayReplace = true } = {}) {
  const alike = others.filter(({ name }) => looseName(name) === looseName(wanted));
  const clash = alike.find(({ name }) => name === wanted) ?? alike[0];
  if (!clash) return { name: wanted, version: "" };
  const free = freeName(wanted, others);
  const both = `Keep both, as “${free}”`;
  const shipped = clash.source === "shipped";
  const title = shipped ? titleOf(clash.name) : clash.name;
  const explanation = `There is a ${shipped ? "built-in " : ""}${kind} called “${title}” already.`;
  const answer =
    mayReplace && clash.source !== "config"
      ? await choose(
          `Replace “${title}”?`,
          shipped ? `${explanation} It comes back if you delete yours.` : explanation,
          { [both]: "", Replace: "danger" },
        )
      : await choose("That name is taken", explanation, { [both]: "primary" });
  if (!answer) return null;
  return answer === both
    ? { name: free, version: "" }
    : { name: clash.name, version: shipped ? "" : (clash.version ?? "") };
}

/**
 * Saves what is showing under a name that the user types.
 * @param {{kind: string, placeholder: string, toasts: import("./toasts.js").Toasts}} options
 * @param {(name: string) => Promise<string | undefined>} save gives the name that it used, if it saved
 */
export function saveForm({ kind, placeholder, toasts }, save) {
  const field = textField(`${titleOf(kind)} name`, { placeholder });
  /** @param {string} reason */
  const refuse = (reason) => {
    toasts.fail(reason);
    field.focus();
  };
  return inlineForm(field, "Save", async () => {
    const name = field.value.trim();
    if (!name) return refuse(`Give the ${kind} a name first.`);
    if (byteLength(name) > limits.nameBytes)
      return refuse(`A ${kind}'s name can have ${limits.nameBytes} bytes at most.`);
    const savedAs = await save(name);
    if (!savedAs) return;
    field.value = "";
    field.blur();
    toasts.say(`Saved “${savedAs}”`);
  });
}
