// The guests who are connected, with buttons to rename and remove them.

import { el, listIn, setText } from "../widgets/dom.js";
import { askNewName, confirmed } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { iconButton, rowText, searchField } from "../widgets/widgets.js";

/**
 * @import {Guest} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

/** With more guests than this, the list offers a search. */
const mostRows = 30;

/** @param {Show} show @param {Guest} guest */
function guestRow(show, { player, name: device, player_name: name, color }) {
  const dot = el("span", { class: "emblem player" });
  dot.style.setProperty("--player", color);
  const rename = async () => {
    const wanted = await askNewName(name);
    if (wanted) show.command("player.rename", { player, name: wanted });
  };
  return el(
    "li",
    { class: "row" },
    dot,
    rowText(name, device),
    iconButton("pencil", `Rename ${name}`, rename),
    iconButton("close", `Remove guest ${player}, ${name}`, () => show.command("guests.remove", { player })),
  );
}

/** @param {Show} show */
export function guestList(show) {
  const list = el("ul", { class: "card" });
  const render = listIn(list, (/** @type {Guest} */ guest) => guestRow(show, guest));
  const removeAll = async () => {
    const consequence =
      "This includes any who have dropped out. The invitation changes, but printed ones still work.";
    if (await confirmed("Remove all guests?", consequence, "Remove all")) show.command("guests.remove");
  };
  // It stays when the list is empty, since guests who have dropped out are not listed.
  const everyone = el("button", { class: "button", onclick: removeAll }, "Remove all guests");
  const note = el("p", { class: "note" });
  const heading = el("h2");
  let typed = "";
  const search = searchField("Search the guests", (text) => {
    typed = text;
    update();
  });
  const update = () => {
    const guests = show.guests.value?.guests ?? [];
    const found = guests.filter((guest) => guest.player_name.toLowerCase().includes(typed));
    render(found.slice(0, mostRows));
    setText(heading, guests.length > 0 ? `Playing now · ${guests.length}` : "Playing now");
    setText(note, guests.length > 0 ? `And ${found.length - mostRows} more.` : "No guest is connected.");
    note.hidden = guests.length > 0 && found.length <= mostRows;
    search.hidden = guests.length <= mostRows && !typed;
  };
  watch([show.guests], update);
  return el("div", { class: "section" }, heading, search, list, note, everyone);
}
