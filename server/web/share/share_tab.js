// Who else can reach the show: guests, and the owner's own devices.

import { downloadScreenshot } from "../connection/download.js";
import { recordRow } from "../show/recording.js";
import { el, listIn, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { confirmed } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import {
  actionRow,
  controlRow,
  iconButton,
  menu,
  radioGroup,
  rowText,
  section,
  toggleSwitch,
} from "../widgets/widgets.js";
import { titleOf } from "../widgets/words.js";
import { guestList } from "./guest_list.js";
import { inviteGuests, pairDevice, printInvitation, renameDevice } from "./invitations.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Device, Right} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

const corners = ["top-left", "top-right", "bottom-left", "bottom-right", "off"];

/** The switches go back to the show's answer, also when it refuses. @param {Show} show @param {`guests.${"list" | "show" | "allow"}`} method @param {object} params */
async function changeGuests(show, method, params) {
  show.guests.set((await show.command(method, params)) ?? show.guests.value);
  show.guests.notify();
}

const networkWords = {
  closed: "For now, only the show's own machine can connect.",
  open: "Until the show ends, since it was opened for pairing.",
  kept: "Phones on this network can connect, also after a restart.",
  configured: "The config or a flag opens it at every start.",
};

/** @param {Show} show */
function networkRow(show) {
  const consequence =
    "Every other device is disconnected. To open it again, you need the show's own machine.";
  /** @param {boolean} open */
  const change = async (open) => {
    if (open) await show.command("remote.open", { keep: true });
    else if (await confirmed("Close it to the network?", consequence, "Disconnect them"))
      await show.command("remote.close");
    if (show.connection.online.value) await changeGuests(show, "guests.list", {});
  };
  const input = toggleSwitch("Open to the network", change);
  const row = controlRow("Open to the network", networkWords.closed, input);
  const keep = actionRow(
    "network",
    "Keep it open",
    "So that posters and phones still work after a restart.",
    () => change(true),
  );
  const card = el("ul", { class: "card" }, row, keep);
  watch([show.guests], () => {
    const { network = "closed", reachable = true } = show.guests.value ?? {};
    input.checked = network !== "closed";
    keep.hidden = network !== "open";
    card.classList.toggle("attention", !reachable);
    const proxied = network === "closed" && reachable;
    setText(
      row.querySelector("small") ?? row,
      proxied ? "Others reach it through its public address." : networkWords[network],
    );
  });
  return card;
}

/** @param {Show} show */
function cornerRow(show) {
  const options = corners.map((id) => ({ id, label: titleOf(id) }));
  const picker = radioGroup("Code on the show", options, (corner) =>
    changeGuests(show, "guests.show", { corner }),
  );
  picker.element.className = "corners";
  for (const chip of picker.element.querySelectorAll(".option:not([data-option=off]) .chip"))
    chip.append(icon("code"));
  watch([show.guests], () => picker.show(show.guests.value?.corner));
  return el(
    "li",
    { class: "row" },
    rowText("Code on the show", "Pick a corner, and anyone who sees the screen can join."),
    picker.element,
  );
}

/** @param {Show} show */
function codeSizeRow(show) {
  const sizes = { 0.12: "Small", 0.2: "Medium", 0.35: "Large", 0.6: "Huge" };
  const options = Object.entries(sizes).map(([id, label]) => ({ id, label }));
  const choice = menu("Size of the code", options, (size) =>
    changeGuests(show, "guests.show", { corner: show.guests.value?.corner, size: Number(size) }),
  );
  const row = controlRow(
    "Size of the code",
    "A larger one can be scanned from farther away.",
    choice.element,
  );
  watch([show.guests], () => {
    const { corner = "off", size = 0 } = show.guests.value ?? {};
    row.hidden = corner === "off";
    choice.show(
      Object.keys(sizes).toSorted((a, b) => Math.abs(Number(a) - size) - Math.abs(Number(b) - size))[0] ?? "",
    );
  });
  return row;
}

/** @param {Show} show @param {Right} right @param {string} label @param {string} detail */
function rightRow(show, right, label, detail) {
  const input = toggleSwitch(label, (on) => changeGuests(show, "guests.allow", { [right]: on }));
  watch([show.guests], () => (input.checked = show.guests.value?.rights.includes(right) ?? false));
  return controlRow(label, detail, input);
}

/** @param {string} created in ISO 8601 */
function dateOf(created) {
  return new Date(created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Show} show @param {Device} device */
function deviceRow(show, { id, name, role, created, connected, current }) {
  const printed = role === "guest";
  const title = name || (printed ? "Printed invitation" : "Unnamed device");
  const revoke = async () => {
    const consequence = printed
      ? "Its code stops working, and the guests who came by it are disconnected."
      : `${current ? "This is the device in your hand. " : ""}It loses control of the show until it is paired again.`;
    if (await confirmed(`Revoke “${title}”?`, consequence, "Revoke")) show.command("devices.revoke", { id });
  };
  const presence = current ? "This device" : connected && (printed ? "In use" : "Connected");
  const detail = [presence, `${printed ? "Made" : "Paired"} ${dateOf(created)}`].filter(Boolean).join(" · ");
  return el(
    "li",
    { class: "row" },
    el("span", { class: `emblem ${connected ? "connected" : "quiet"}` }, icon(printed ? "print" : "phone")),
    rowText(title, detail),
    iconButton("pencil", `Rename ${title}`, () => renameDevice(show, id, title)),
    iconButton("trash", `Revoke ${title}`, revoke),
  );
}

/** @param {Show} show @param {Device["role"]} role */
function deviceList(show, role) {
  const list = el("ul", { class: "card" });
  const render = listIn(list, (/** @type {Device} */ device) => deviceRow(show, device));
  watch([show.devices], () => render(show.devices.value.filter((device) => device.role === role)));
  return list;
}

/** @param {Show} show */
function about(show) {
  const version = el("span");
  const { session } = show.connection;
  watch([session], () => setText(version, `idleglow ${session.value?.version ?? ""} · `));
  return el(
    "p",
    { class: "note centred" },
    version,
    el("a", { href: "reference", target: "_blank" }, "Protocol reference"),
  );
}

/** @param {Remote} remote */
export function shareTab(remote) {
  const { show } = remote;
  /** @param {HTMLElement[]} rows */
  const card = (...rows) => el("ul", { class: "card" }, ...rows);
  return [
    networkRow(show),
    section(
      "Guests",
      card(
        actionRow("code", "Invite guests", "Show a code for friends to scan.", () => inviteGuests(remote)),
        actionRow("print", "Print an invitation", "A code that lasts until you revoke it.", () =>
          printInvitation(remote),
        ),
        cornerRow(show),
        codeSizeRow(show),
      ),
      deviceList(show, "guest"),
    ),
    section(
      "Guests may also",
      card(
        rightRow(show, "select", "Choose effects", "And load presets."),
        rightRow(show, "params", "Adjust settings", "All but files."),
        rightRow(show, "names", "Type their own names", "What they type goes on the screen."),
      ),
    ),
    guestList(show),
    section(
      "Your devices",
      card(
        actionRow("plus", "Pair a device", "Give another phone or computer full control.", () =>
          pairDevice(remote),
        ),
      ),
      deviceList(show, "owner"),
    ),
    section(
      "The picture",
      card(
        actionRow("camera", "Save a screenshot", "The show as it is now, at full size.", () =>
          downloadScreenshot(show),
        ),
        recordRow(remote),
      ),
    ),
    about(show),
  ];
}
