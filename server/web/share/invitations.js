// The sheets that show a code to scan: for another of the owner's devices, for guests, and for print.

import { el, fill, setText, svg } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { askNewName, openSheet } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { countdown } from "../widgets/times.js";
import { iconButton, warning } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Invitation} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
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
    el("div", { class: "stack" }, caption, linkField(remote, url), caution && warning(caution)),
  ];
}

/**
 * A code ends with the show, so none is offered while that is away, and a new one is fetched when it is back.
 * @param {Show} show @param {HTMLElement} body @param {() => void} renew @returns {() => void} stops watching
 */
function renewOnReturn({ connection: { online } }, body, renew) {
  return online.subscribe(() => {
    if (online.value) renew();
    else
      fill(body, el("p", { class: "lead" }, "The show is not connected. A new code comes when it is back."));
  });
}

/** @param {Remote} remote */
export async function pairDevice(remote) {
  const { show, toasts } = remote;
  const timeLeft = el("strong", { role: "timer" });
  const caption = el(
    "p",
    { class: "lead" },
    "Scan this with the other device, which then has full control. It works once, within ",
    timeLeft,
    ".",
  );
  const body = el("div", { class: "scannable" });
  let endMs = 0;
  const renew = async () => {
    const invitation = await show.command("pair.start");
    if (!invitation) return false;
    endMs = Date.now() + (invitation.expires_in ?? 0) * 1000;
    fill(body, ...scannable(remote, invitation, caption));
    tick();
    return true;
  };
  const tick = () => {
    if (!body.contains(timeLeft)) return;
    const seconds = Math.max(0, (endMs - Date.now()) / 1000);
    setText(timeLeft, countdown(seconds));
    if (seconds > 0) return;
    const again = el("button", { class: "button primary", onclick: renew }, "Make a new code");
    fill(body, el("div", { class: "stack" }, el("p", { class: "lead" }, "That code has expired."), again));
  };
  if (!(await renew())) return;
  const sheet = openSheet("Pair a device", body);
  const timer = setInterval(tick, 500);
  sheet.closed.then(renewOnReturn(show, body, renew));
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
    if (invitation.url === shown && body.querySelector(".qr")) return;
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
  const renew = () => show.connection.call("guests.invite").then(render, show.reportRefusal);
  const timer = setInterval(renew, renewMs);
  const { closed } = openSheet("Invite guests", body);
  closed.then(() => clearInterval(timer));
  closed.then(renewOnReturn(show, body, renew));
}

/** @param {Show} show @param {string} id @param {string} name */
export async function renameDevice(show, id, name) {
  const wanted = await askNewName(name);
  if (wanted) await show.command("devices.rename", { id, name: wanted });
}

/** @param {Remote} remote */
export async function printInvitation(remote) {
  const invitation = await remote.show.command("guests.invite", { printable: true });
  if (!invitation) return;
  const { show } = remote;
  const { id = "" } = invitation;
  const name = el("small");
  const rename = el(
    "button",
    { class: "button", onclick: () => renameDevice(show, id, name.textContent) },
    icon("pencil"),
    "Name it",
  );
  const networkWarning = el("div");
  const stop = watch([show.devices, show.guests], () => {
    setText(name, show.devices.value.find((device) => device.id === id)?.name ?? invitation.name ?? "");
    fill(
      networkWarning,
      show.guests.value?.network === "open" &&
        warning("The show is open to the network only until it ends. Choose “Keep it open” under Share."),
    );
  });
  const poster = el(
    "div",
    { class: "poster" },
    el("strong", {}, "Play with this screen"),
    qrCode(invitation.qr),
    el("span", {}, "Join this place's Wi-Fi, then scan the code with your phone's camera."),
    name,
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
    invitation.warning && warning(invitation.warning),
    networkWarning,
    el(
      "div",
      { class: "buttons" },
      rename,
      el("button", { class: "button primary", onclick: () => print() }, icon("print"), "Print"),
    ),
  );
  const sheet = openSheet("Printable invitation", el("div", { class: "scannable" }, poster, details));
  sheet.dialog.classList.add("printable");
  sheet.closed.then(stop);
}
