// A card for each effect.

import { el, listIn } from "./dom.js";
import { icon } from "./icons.js";
import { watch } from "./signal.js";
import { Thumbnails } from "./thumbnails.js";
import { whileBusy } from "./widgets.js";
import { sentence } from "./words.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Effect} from "./protocol.js"
 * @import {Show} from "./show.js"
 */

/** With more effects than this, the screen offers a search. */
const fewEffects = 12;

/** @param {Show} show @param {Effect} effect @param {Thumbnails} thumbnails */
function playableCard(show, effect, thumbnails) {
  const picture = el(
    "span",
    { class: "thumbnail" },
    icon("effects"),
    el("span", { class: "badge showing" }, "Showing"),
  );
  thumbnails.fill(picture, effect);
  const button = el(
    "button",
    { class: "effect", "data-effect": effect.id },
    picture,
    el(
      "span",
      { class: "text" },
      el("strong", {}, effect.name || effect.id),
      el("small", {}, effect.description),
    ),
  );
  button.addEventListener("click", () => {
    if (effect.id !== show.state.value?.effect)
      whileBusy(button, show.changeLook("effect.select", { id: effect.id }));
  });
  return el("li", {}, button);
}

/** @param {Show} show @param {Effect} effect @param {boolean} mayRetry */
function unavailableCard(show, effect, mayRetry) {
  const name = effect.name || effect.id;
  const retry = el(
    "button",
    { class: "button", "aria-label": `Try again: ${name}` },
    icon("reset"),
    "Try again",
  );
  retry.addEventListener("click", () => whileBusy(retry, show.changeLook("effect.retry", { id: effect.id })));
  return el(
    "li",
    { class: "unavailable" },
    icon("warning"),
    el(
      "span",
      { class: "text" },
      el("strong", {}, `${name} is unavailable`),
      el("small", {}, sentence(effect.reason ?? "")),
    ),
    mayRetry && retry,
  );
}

/**
 * On a desktop the cards are one row, which follows the effect that is showing, and a mouse's wheel.
 * @param {HTMLElement} cards @param {Show} show
 */
function scrollAsRow(cards, show) {
  const overflows = () => cards.scrollWidth > cards.clientWidth;
  show.effect.subscribe(() => {
    // scrollIntoView would also scroll the game pad away, on a low screen.
    const card = cards.querySelector("[aria-current=true]")?.getBoundingClientRect();
    const row = cards.getBoundingClientRect();
    if (card && (card.left < row.left || card.right > row.right)) {
      cards.scrollLeft += card.left - row.left - (row.width - card.width) / 2;
    }
  });
  /** @param {WheelEvent} event */
  const turn = (event) => {
    if (!overflows() || event.ctrlKey || Math.abs(event.deltaX) >= Math.abs(event.deltaY)) return;
    event.preventDefault();
    cards.scrollLeft += event.deltaY;
  };
  cards.addEventListener("wheel", turn, { passive: false });
}

/** @param {Remote} remote */
export function effectsScreen({ show }) {
  const thumbnails = new Thumbnails(show);
  const search = el("input", {
    type: "search",
    class: "field",
    placeholder: "Search",
    "aria-label": "Search the effects",
  });
  const cards = el("ul", { class: "effects" });
  const troubles = el("ul", { class: "troubles" });
  const nothing = el("p", { class: "note", role: "status" });
  const renderCards = listIn(cards, (/** @type {Effect} */ effect) => playableCard(show, effect, thumbnails));
  const renderTroubles = listIn(troubles, (/** @type {Effect & {mayRetry: boolean}} */ effect) =>
    unavailableCard(show, effect, effect.mayRetry),
  );

  const render = () => {
    const all = show.effects.value;
    search.hidden = all.length <= fewEffects;
    const wanted = search.hidden ? "" : search.value.trim().toLowerCase();
    const found = all.filter(({ name, id, description }) =>
      `${name} ${id} ${description}`.toLowerCase().includes(wanted),
    );
    renderCards(found.filter(({ available }) => available));
    renderTroubles(
      found.flatMap((effect) =>
        effect.available ? [] : { ...effect, mayRetry: effect.set_aside && show.isOwner.value },
      ),
    );
    nothing.textContent = found.length === 0 && wanted ? "No effect matches that." : "";
    for (const button of cards.querySelectorAll("button")) {
      button.setAttribute(
        "aria-current",
        String(button.getAttribute("data-effect") === show.effect.value?.id),
      );
    }
  };
  search.addEventListener("input", render);
  watch([show.effects, show.effect, show.isOwner], render);
  scrollAsRow(cards, show);
  return [search, cards, troubles, nothing];
}
