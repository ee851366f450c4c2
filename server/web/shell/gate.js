// What the page shows until it is let in: why not, and what to do about it.

import { parsePasted } from "../connection/credentials.js";
import { el, fill } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { withoutCommands } from "../widgets/plain_words.js";
import { watch } from "../widgets/signal.js";
import { inlineForm, textField } from "../widgets/widgets.js";
import { sentence } from "../widgets/words.js";

/**
 * @import {Connection, Status} from "../connection/connection.js"
 * @import {Remote} from "../main.js"
 * @typedef {{title: string, text: string, next: "wait" | "pair" | "paste" | "rejoin" | "secure"}} Notice
 */

/** @type {Notice} */
const connecting = { title: "Connecting…", text: "", next: "wait" };

/** @type {Record<Status["phase"], Notice>} */
const notices = {
  connecting,
  online: connecting,
  lost: {
    title: "Looking for the show…",
    text: "Check that it is running, and that this device is on its network.",
    next: "wait",
  },
  stopped: { title: "The show has stopped", text: "This page joins it again when it is back.", next: "wait" },
  refused: { title: "Waiting to get in…", text: "This page keeps trying.", next: "wait" },
  unpaired: {
    title: "Pair this device",
    text: "If you are a guest, scan the code on the screen or the poster.",
    next: "pair",
  },
  insecure: {
    title: "Switch to HTTPS",
    text: "Others on this network could take control over plain HTTP. Your browser may warn once that the show made its own certificate: choose to go on.",
    next: "secure",
  },
  spent: {
    title: "That code does not work",
    text: "A pairing code works once, and only for a few minutes. Get a new one.",
    next: "pair",
  },
  unknown: { title: "Pair this device again", text: "The show no longer knows it.", next: "pair" },
  revoked: {
    title: "This device was revoked",
    text: "To control the show from here, pair it again.",
    next: "pair",
  },
  uninvited: {
    title: "That invitation has ended",
    text: "Scan the code on the show again, or ask for a new link.",
    next: "paste",
  },
  removed: { title: "Thanks for playing", text: "The show's owner has ended your turn.", next: "paste" },
  idle: {
    title: "Still there?",
    text: "Join again whenever you like.",
    next: "rejoin",
  },
};

function pairingSteps() {
  /** @param {(Node | string)[]} words */
  const step = (...words) => el("li", {}, el("span", {}, ...words));
  return el(
    "ol",
    { class: "steps" },
    step(
      "In the show's window, choose ",
      el("strong", {}, "Pair a phone"),
      ". Or run ",
      el("code", {}, "idleglow pair"),
      " on its machine.",
    ),
    step("Scan the code with this device's camera, or paste its link here."),
  );
}

/** @param {Connection} connection @param {(words: string) => void} refuse */
function pasteForm(connection, refuse) {
  const field = textField("Link or token", {
    placeholder: "Paste a link or token",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  return inlineForm(field, "Connect", () => {
    const link = parsePasted(field.value);
    if (link) connection.open(link);
    else refuse("Paste the whole link, with the part after its #, or a token.");
  });
}

/** @param {Remote} remote */
export function gate({ show: { connection }, toasts }) {
  const words = el("div", { class: "gate-words", "aria-live": "polite" });
  const actions = el("div", { class: "stack" });
  const element = el(
    "main",
    { class: "gate" },
    el("img", { src: "icon.svg", alt: "idleglow", width: 88, height: 88 }),
    words,
    actions,
  );
  watch([connection.status, connection.session], () => {
    element.hidden = connection.session.value !== null;
    const { phase, reason = "", secureUrl } = connection.status.value;
    const { title, text, next } = notices[phase];
    element.classList.toggle("waiting", next === "wait");
    fill(
      words,
      el("h1", {}, title),
      el("p", { class: "lead" }, `${sentence(withoutCommands(reason))} ${text}`.trim()),
    );
    fill(
      actions,
      next === "pair" &&
        el(
          "details",
          { class: "section", open: phase !== "unpaired" },
          el("summary", {}, el("h2", {}, "This is my show"), icon("down")),
          pairingSteps(),
        ),
      (next === "pair" || next === "paste") && pasteForm(connection, toasts.fail),
      secureUrl &&
        (next === "secure" || next === "pair") &&
        el(
          "a",
          {
            class: next === "secure" ? "button primary" : "button",
            href: secureUrl,
            onclick: () => connection.leaveForHttps(),
          },
          next === "secure" ? "Continue over HTTPS" : "Paired already? Use HTTPS",
        ),
      next === "rejoin" &&
        el("button", { class: "button primary", onclick: () => connection.open() }, "Join again"),
      (next === "paste" || next === "rejoin") &&
        connection.isPaired &&
        el("button", { class: "button", onclick: () => connection.openAsOwner() }, "Back to your own remote"),
    );
  });
  return element;
}
