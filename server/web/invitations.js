// The sheets that show a code to scan: for another of the owner's devices, for guests, and for print.

import { el, fill, setText, svg } from "./dom.js";
import { icon } from "./icons.js";
import { openSheet } from "./sheet.js";
import { iconButton, warning } from "./widgets.js";
import { sentence } from "./words.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Invitation} from "./protocol.js"
 */

/** The blank border that a scanner needs, in modules. */
const quietZone = 4;
/** The guests' invitation rotates, so one that stays on this screen is renewed. */
const renewMs = 20_000;

/** @param {string[]} rows of "0" and "1" */
function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1h-${run.length}z`),
  );
  const side = rows.length + 2 * quietZone;
  return svg({
    class: "qr",
    box: `${-quietZone} ${-quietZone} ${side} ${side}`,
    path: runs.join(""),
    label: "QR code of the link",
  });
}

/** @param {Remote} remote @param {string} url */
function linkField({ toasts }, url) {
  const field = el("input", {
    type: "text",
    class: "field",
    readonly: true,
    value: url,
    "aria-label": "Link",
  });
  field.addEventListener("focus", () => field.select());
  const copy = () => {
    field.select();
    // The Clipboard API needs HTTPS, which a show on a home network seldom has.
    if (document.execCommand("copy")) toasts.say("Link copied");
    else toasts.fail("The browser did not copy the link. It is selected, for you to copy.");
  };
  return el("div", { class: "inline-form" }, field, iconButton("copy", "Copy the link", copy));
}

/** @param {Remote} remote @param {Invitation} invitation @param {Node} caption */
function scannable(remote, { qr, url, warning: caution }, caption) {
  return [
    qrCode(qr),
    el("div", { class: "stack" }, caption, linkField(remote, url), caution && warning(sentence(caution))),
  ];
}

/** @param {Remote} remote */
export async function pairDevice(remote) {
  const { show, toasts } = remote;
  /** @type {Invitation | undefined} */
  const invitation = await show.command("pair.start");
  if (!invitation) return;

  const timeLeft = el("strong", { role: "timer" });
  const caption = el(
    "p",
    { class: "lead" },
    "Scan this with the other device, which then has full control. It works once, within ",
    timeLeft,
    ".",
  );
  const body = el("div", { class: "scannable" }, ...scannable(remote, invitation, caption));
  const sheet = openSheet("Pair a device", body);

  const again = () => {
    sheet.close();
    pairDevice(remote);
  };
  const endMs = Date.now() + (invitation.expires_in ?? 0) * 1000;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((endMs - Date.now()) / 1000));
    setText(timeLeft, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    if (seconds > 0) return;
    clearInterval(timer);
    body.className = "stack";
    fill(
      body,
      el("p", { class: "lead" }, "That code has expired."),
      el("button", { class: "button primary", onclick: again }, "Make a new code"),
    );
  };
  const timer = setInterval(tick, 500);
  tick();

  const known = show.devices.value.map(({ id }) => id);
  const stop = show.devices.subscribe(() => {
    const paired = show.devices.value.find(({ id, role }) => role === "owner" && !known.includes(id));
    if (!paired) return;
    sheet.close();
    toasts.say(`Paired ${paired.name}`);
  });
  sheet.closed.then(() => {
    clearInterval(timer);
    stop();
  });
}

/** @param {Remote} remote */
export async function inviteGuests(remote) {
  const { show } = remote;
  const body = el("div", { class: "scannable" });
  let shown = "";
  /** @param {Invitation} invitation */
  const render = (invitation) => {
    if (invitation.url === shown) return;
    shown = invitation.url;
    const caption = el(
      "p",
      { class: "lead" },
      "Anyone who scans this can watch and play, each in a colour of their own.",
    );
    fill(body, ...scannable(remote, invitation, caption));
  };
  const first = await show.command("guests.invite");
  if (!first) return;
  render(first);
  const timer = setInterval(
    () => show.connection.call("guests.invite").then(render, show.reportRefusal),
    renewMs,
  );
  openSheet("Invite guests", body).closed.then(() => clearInterval(timer));
}

/** @param {Remote} remote */
export async function printInvitation(remote) {
  /** @type {Invitation | undefined} */
  const invitation = await remote.show.command("guests.invite", { printable: true });
  if (!invitation) return;
  const poster = el(
    "div",
    { class: "poster" },
    el("strong", {}, "Play with this screen"),
    qrCode(invitation.qr),
    el("span", {}, "Join this place's Wi-Fi, then scan the code with your phone's camera."),
  );
  const details = el(
    "div",
    { class: "stack unprinted" },
    el(
      "p",
      { class: "lead" },
      "It works until you revoke it. The code is shown only now, so print it or keep its link.",
    ),
    linkField(remote, invitation.url),
    invitation.warning && warning(sentence(invitation.warning)),
    el("button", { class: "button primary", onclick: () => print() }, icon("print"), "Print"),
  );
  openSheet("Printable invitation", el("div", { class: "scannable" }, poster, details)).dialog.classList.add(
    "printable",
  );
}
