// A card for each effect.

import { isOnlyForScenes } from "../connection/protocol.js";
import { el, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { learnButton } from "../widgets/learn.js";
import { derive, Signal, watch } from "../widgets/signal.js";
import { starButton } from "../widgets/star.js";
import { searchField, whileBusy } from "../widgets/widgets.js";
import { hasTag, surpriseButton, tagStrip } from "./browsing.js";
import { errorCard } from "./effect_errors.js";
import { deleteShaderButton, shaderUpload } from "./shader_files.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Effect} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 * @typedef {{effect: Effect, isOwner: boolean}} Entry
 */

/** With more effects than this, the screen offers a search. */
const fewEffects = 12;

/** @param {Remote} remote @param {Effect} effect @param {boolean} isOwner */
function playableCard({ show, thumbnails }, effect, isOwner) {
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
    // A saved scene or a playlist's item gives way as a whole, and layers that the owner has added stay.
    const alone = Boolean(show.state.value?.scene || show.state.value?.playlist);
    if (alone || effect.id !== show.state.value?.effect)
      whileBusy(button, show.changeLook("effect.select", { id: effect.id, alone, cover: true }));
  });
  const title = effect.name || effect.id;
  return el(
    "li",
    {},
    button,
    starButton(show, { effect: effect.id }, title),
    learnButton(show, { action: "effect", effect: effect.id }, title),
    isOwner && effect.media && deleteShaderButton(show, effect),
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
export function effectsTab(remote) {
  const { show } = remote;
  const listed = derive([show.effects], () =>
    show.effects.value
      .filter((effect) => !isOnlyForScenes(effect))
      .sort((a, b) => a.name.localeCompare(b.name)),
  );
  const tag = new Signal("");
  let typed = "";
  const search = searchField("Search the effects", (text) => {
    typed = text;
    render();
  });
  const cards = el("ul", { class: "effects" });
  // What is wrong with a file that the owner is working on comes before the cards, however many they are.
  const [urgent, troubles] = [el("ul", { class: "troubles" }), el("ul", { class: "troubles" })];
  const nothing = el("p", { class: "note", role: "status" });
  /** @param {Entry} entry */
  const trouble = ({ effect, isOwner }) => errorCard(show, effect, isOwner);
  const [renderUrgent, renderTroubles] = [listIn(urgent, trouble), listIn(troubles, trouble)];
  const renderCards = listIn(cards, (/** @type {Entry} */ { effect, isOwner }) =>
    playableCard(remote, effect, isOwner),
  );
  const upload = shaderUpload(remote);
  const markShowing = () => {
    for (const button of cards.querySelectorAll("[data-effect]"))
      button.setAttribute(
        "aria-current",
        String(button.getAttribute("data-effect") === show.effect.value?.id),
      );
  };
  const render = () => {
    const all = listed.value;
    const isOwner = show.isOwner.value;
    search.hidden = all.length <= fewEffects;
    const wanted = search.hidden ? "" : typed;
    const found = all
      .filter((effect) => hasTag(show, effect, tag.value))
      .filter(({ name, id, description, tags }) =>
        `${name} ${id} ${description} ${tags}`.toLowerCase().includes(wanted),
      )
      .map((effect) => ({ effect, isOwner }));
    const troubled = found.filter(({ effect }) => !effect.available || (effect.error && isOwner));
    /** @param {Entry} entry */
    const isUrgent = ({ effect }) => isOwner && (effect.media || effect.available);
    renderCards(found.filter(({ effect }) => effect.available));
    renderUrgent(troubled.filter(isUrgent));
    renderTroubles(troubled.filter((entry) => !isUrgent(entry)));
    nothing.textContent = found.length === 0 && wanted ? "No effect matches that." : "";
    markShowing();
  };
  watch([listed, tag, show.favourites, show.isOwner], render);
  show.effect.subscribe(markShowing);
  scrollAsRow(cards, show);
  return [
    el(
      "div",
      { class: "browsing" },
      el("div", { class: "tools" }, search, surpriseButton(show)),
      tagStrip(show, listed, tag),
    ),
    upload.progress,
    urgent,
    cards,
    troubles,
    nothing,
    upload.button,
  ];
}
