// The owner's favourites.

import { same, watch } from "./signal.js";
import { iconButton } from "./widgets.js";

/**
 * @import {Favourite} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

/** @param {Show} show @param {HTMLElement} button */
function update(show, button) {
  const look = JSON.parse(button.getAttribute("data-star") ?? "");
  button.hidden = !show.isOwner.value;
  button.ariaPressed = String(show.favourites.value.some((each) => same(each, look)));
}

/** @param {Show} show @param {Favourite} look @param {string} title */
export function starButton(show, look, title) {
  const button = iconButton("star", `Favourite: ${title}`, () =>
    show.command("favourites.set", { ...look, starred: button.ariaPressed !== "true" }),
  );
  button.setAttribute("data-star", JSON.stringify(look));
  update(show, button);
  return button;
}

/** Buttons come and go with their lists, so one listener serves them all. @param {Show} show */
export function syncStarButtons(show) {
  watch([show.favourites, show.isOwner], () => {
    for (const button of document.querySelectorAll("button"))
      if (button.hasAttribute("data-star")) update(show, button);
  });
}
