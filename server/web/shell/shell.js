// The page's layout: the picture, the tabs, and which tab goes where at this size.

import { pictureArea } from "../play/picture_area.js";
import { playTab } from "../play/play_tab.js";
import { paleColor } from "../widgets/color.js";
import { el, mediaQuery } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { derive, Signal, watch } from "../widgets/signal.js";
import { markTab, tabList } from "../widgets/tabs.js";
import { connectionBanner, topBar } from "./top_bar.js";

/**
 * @import {Store} from "../connection/credentials.js"
 * @import {IconName} from "../widgets/icons.js"
 * @import {Remote} from "../main.js"
 *
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} title
 * @property {IconName} icon
 * @property {() => Promise<(remote: Remote, tabStore: Store) => Node[]>} load a guest never fetches the owner's tabs
 * @property {"maySelect" | "mayAdjust" | "isOwner"} [needs] who has it; without this, everyone
 * @property {boolean} [unlisted] a button in the top bar opens it, and it has no tab
 * @property {boolean} [docks] on a desktop it lies under the picture, and has no tab
 */

/** @type {Tab[]} */
const screens = [
  { id: "play", title: "Play", icon: "pad", load: async () => playTab, docks: true },
  {
    id: "effects",
    title: "Effects",
    icon: "effects",
    load: async () => (await import("../effects/effects_tab.js")).effectsTab,
    needs: "maySelect",
    docks: true,
  },
  {
    id: "adjust",
    title: "Adjust",
    icon: "sliders",
    load: async () => (await import("../adjust/adjust_tab.js")).adjustTab,
    needs: "mayAdjust",
  },
  {
    id: "presets",
    title: "Presets",
    icon: "bookmark",
    load: async () => (await import("../presets/presets_tab.js")).presetsTab,
    needs: "maySelect",
  },
  {
    id: "show",
    title: "Show",
    icon: "screen",
    load: async () => (await import("../show/show_tab.js")).showTab,
    needs: "isOwner",
  },
  {
    id: "share",
    title: "Share",
    icon: "people",
    load: async () => (await import("../share/share_tab.js")).shareTab,
    needs: "isOwner",
  },
  {
    id: "layers",
    title: "Layers",
    icon: "layers",
    load: async () => (await import("../layers/layers_tab.js")).layersTab,
    needs: "isOwner",
    unlisted: true,
  },
];

/** Fetches every tab's code ahead of its use. */
export function loadTabs() {
  return Promise.allSettled(screens.map(({ load }) => load()));
}

/** @param {Remote} remote @param {Tab} screen @param {Signal<string>} chosen @param {Store} tabStore */
function mount(remote, screen, chosen, tabStore) {
  const { id, title } = screen;
  const view = el("section", { class: `screen screen-${id}`, id: `screen-${id}`, "aria-label": title });
  let loading = false;
  const { online } = remote.show.connection;
  const allowed = screen.needs ? remote.show[screen.needs] : online;
  watch([allowed, online], async () => {
    if (loading || !allowed.value) return;
    loading = true;
    // A browser remembers that a module has failed, so only a reload tries it again.
    const build = await screen
      .load()
      .catch(() => remote.show.connection.whenOnline().then(() => location.reload()));
    if (build) view.append(...build(remote, tabStore));
  });
  const tab = el(
    "button",
    { class: "tab", role: "tab", "aria-controls": view.id, onclick: () => chosen.set(id) },
    icon(screen.icon),
    el("span", {}, title),
  );
  return { ...screen, view, tab };
}

/** A guest's whole page takes their colour. @param {Remote} remote */
function applyPlayerColor({ show }) {
  const { session } = show.connection;
  const { style } = document.documentElement;
  watch([session], () => {
    style.setProperty("--player", session.value?.color ?? "");
    style.setProperty("--accent", session.value?.role === "guest" ? paleColor(session.value.color) : "");
  });
}

/** @param {Remote} remote @param {Store} tabStore keeps the chosen screen across a reload */
export function shell(remote, tabStore) {
  const { show } = remote;
  const { session, online } = show.connection;
  const chosen = new Signal(tabStore.get("screen") ?? "play");
  chosen.subscribe(() => tabStore.set("screen", chosen.value));
  const mounted = screens.map((screen) => mount(remote, screen, chosen, tabStore));

  const nav = el(
    "nav",
    {},
    tabList(
      "Screens",
      "tabs",
      mounted.map(({ tab }) => tab),
    ),
  );
  const dock = el("div", { class: "dock" });
  const panel = el("div", { class: "panel" });
  const main = el("main", {}, pictureArea(remote), dock, panel);
  let behindLayers = "play";
  const toggleLayers = () => {
    if (!show.editing.value) behindLayers = chosen.value;
    chosen.set(show.editing.value ? behindLayers : "layers");
  };
  const element = el(
    "div",
    { class: "shell" },
    topBar(remote, tabStore, toggleLayers),
    nav,
    main,
    connectionBanner(remote),
  );
  applyPlayerColor(remote);

  const desktop = mediaQuery("(min-width: 960px) and (min-height: 560px)");
  const role = derive([session], () => session.value?.role);
  role.subscribe(() => role.value === "guest" && chosen.set("play")); // guests land on the pad
  watch([chosen, desktop, role, show.maySelect, show.mayAdjust, show.isOwner], () => {
    const allowed = mounted.filter(({ needs }) => !needs || show[needs].value);
    const tabbed = allowed.filter(({ docks }) => !(docks && desktop.value));
    const active = tabbed.find(({ id }) => id === chosen.value) ?? tabbed[0];
    nav.hidden = tabbed.length < (desktop.value ? 1 : 2);
    for (const screen of mounted) {
      const { view, tab } = screen;
      const home = screen.docks && desktop.value ? dock : panel;
      if (view.parentElement !== home) home.append(view);
      view.hidden = !allowed.includes(screen) || (home === panel && screen !== active);
      view.setAttribute("role", home === panel && !nav.hidden && !screen.unlisted ? "tabpanel" : "region");
      tab.hidden = !tabbed.includes(screen) || Boolean(screen.unlisted);
      markTab(tab, screen === active);
      if (active?.unlisted && screen === tabbed[0]) tab.tabIndex = 0;
    }
    show.editing.set(active?.id === "layers");
    element.hidden = !role.value;
    element.setAttribute("data-role", role.value ?? "");
    element.setAttribute("data-screen", active?.id ?? "");
    element.classList.toggle("untabbed", nav.hidden);
  });
  watch([online], () => element.classList.toggle("offline", !online.value));
  return element;
}
