// Puts the page together.

import { Connection } from "./connection/connection.js";
import { browserStore, Credentials, parseLink } from "./connection/credentials.js";
import { Layers } from "./connection/layers.js";
import { Looks } from "./connection/looks.js";
import { Show } from "./connection/show.js";
import { Thumbnails } from "./connection/thumbnails.js";
import { recallToken, rememberToken } from "./connection/token_cookie.js";
import { listenToKeyboard } from "./play/keyboard.js";
import { Player } from "./play/player.js";
import { gate } from "./shell/gate.js";
import { loadTabs, shell } from "./shell/shell.js";
import { pageVisibility } from "./widgets/dom.js";
import { syncLearnButtons } from "./widgets/learn.js";
import { plainWords } from "./widgets/plain_words.js";
import { closeSheets } from "./widgets/sheet.js";
import { derive } from "./widgets/signal.js";
import { syncStarButtons } from "./widgets/star.js";
import { Toasts } from "./widgets/toasts.js";
import { deviceName } from "./widgets/words.js";

/**
 * @typedef {object} Remote what every screen is built from
 * @property {Show} show
 * @property {Player} player
 * @property {Looks} looks
 * @property {Layers} layers
 * @property {Thumbnails} thumbnails
 * @property {Toasts} toasts
 * @property {import("./widgets/signal.js").Signal<boolean>} visible whether the page is in front of the user
 */

/** Takes the secret out of the address bar, where it could be seen, bookmarked or passed on. */
function takeLink() {
  const link = parseLink(location.hash);
  if (link) history.replaceState(null, "", location.pathname);
  return link;
}

/** Nothing stays held when the page can no longer see it being let go. @param {Remote} remote */
function releaseWhenAway({ show, player, visible }) {
  const release = () => player.releaseAll();
  addEventListener("blur", release);
  addEventListener("pagehide", release);
  const effect = derive([show.state], () => show.state.value?.effect);
  for (const source of [visible, show.connection.online, effect]) source.subscribe(release);
}

async function start() {
  const link = takeLink();
  const tabStore = browserStore("sessionStorage");
  const deviceStore = browserStore("localStorage");
  if (!deviceStore.get("owner")) deviceStore.set("owner", await recallToken());
  const credentials = new Credentials(deviceStore, tabStore);
  const visible = pageVisibility();
  const connection = new Connection(
    credentials,
    deviceName(navigator.userAgent, navigator.maxTouchPoints),
    visible,
  );
  const toasts = new Toasts();
  const show = new Show(connection, toasts.fail);
  toasts.reword = (message) => plainWords(message, show.effects.value, show.effect.value?.params ?? []);
  const player = new Player((method, params) => connection.notify(method, params));
  /** @type {Remote} */
  const remote = {
    show,
    player,
    looks: new Looks(show),
    layers: new Layers(show, toasts.fail),
    thumbnails: new Thumbnails(show),
    toasts,
    visible,
  };

  document.body.replaceChildren(gate(remote), shell(remote, tabStore), toasts.element);
  // Without a listener for touches, an iPhone never shows a button as pressed.
  document.body.addEventListener("touchstart", () => {}, { passive: true });
  listenToKeyboard(remote);
  syncStarButtons(show);
  syncLearnButtons(show);
  releaseWhenAway(remote);
  connection.session.subscribe(() => connection.session.value || closeSheets());
  connection.online.subscribe(() => {
    if (connection.online.value && connection.session.value?.role === "owner")
      rememberToken(connection.token);
  });
  credentials.link = link;
  if (credentials.candidates().some(({ kind }) => kind !== "guest")) await loadTabs();
  connection.open(takeLink() ?? link);
  // A link to a page that is open already changes only its fragment.
  addEventListener("hashchange", () => {
    const opened = takeLink();
    if (opened) connection.open(opened);
  });
}

start();
