// A text parameter with a long list of values, which is searched and fetched a page at a time.

import { el, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet } from "../widgets/sheet.js";
import { rowText, searchField } from "../widgets/widgets.js";

/** @import {Binding, Control} from "./param_row.js" */

/** Without its folder and its extension. @param {string} path */
function optionTitle(path) {
  return path.replace(/^.*\//, "").replace(/\.\w+$/, "");
}

/** It stays open, so that one after another can be tried. @param {Binding} binding */
function openOptions({ param, label, change, remote, subject }) {
  const list = el("ul", { class: "card" });
  const count = el("p", { class: "note centred", role: "status" });
  const more = el(
    "button",
    { class: "button", hidden: true, onclick: () => fetchPage(list.children.length) },
    "Show more",
  );
  /** @param {string} option */
  const row = (option) => {
    const onclick = () => {
      for (const each of list.querySelectorAll("button"))
        each.setAttribute("aria-current", `${each === button}`);
      change(option);
    };
    const button = el(
      "button",
      { class: "row-button", "aria-current": `${option === subject.values.value[param.id]}`, onclick },
      rowText(optionTitle(option)),
      icon("check"),
    );
    return el("li", { class: "row split" }, button);
  };
  let search = "";
  let latest = 0;
  /** @param {number} offset */
  const fetchPage = async (offset) => {
    const turn = ++latest;
    const page = await remote.show.command("params.options", {
      id: param.id,
      search,
      offset,
      layer: subject.layer,
    });
    if (!page || turn !== latest) return;
    if (offset === 0) list.replaceChildren();
    list.append(...page.options.map(row));
    more.hidden = list.children.length >= page.total;
    setText(
      count,
      page.total > 0
        ? `${list.children.length} of ${page.total.toLocaleString("en")}`
        : "Nothing matches that.",
    );
  };
  const field = searchField(`Search for a ${label.toLowerCase()}`, (text) => {
    search = text;
    fetchPage(0);
  });
  openSheet(label, field, list, count, more).dialog.classList.add("tall");
  fetchPage(0);
}

/** @param {Binding} binding @returns {Control} */
export function optionsControl(binding) {
  const name = el("bdi", { class: "text" });
  const button = el(
    "button",
    { class: "field file", onclick: () => openOptions(binding) },
    icon("list"),
    name,
    icon("right"),
  );
  return {
    below: [button],
    show(option) {
      setText(name, optionTitle(option) || "Choose…");
      button.setAttribute("aria-label", `${binding.label}: ${name.textContent}`);
    },
  };
}
