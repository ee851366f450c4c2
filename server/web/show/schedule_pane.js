// The schedule: the week at a glance, and its rules in words.

import { pollWhileSeen } from "../connection/polling.js";
import { el, fill, listIn, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { moved, reorderHandle } from "../widgets/reorder.js";
import { same, watch } from "../widgets/signal.js";
import { clockInWords, dayIds, dayNames, minuteOf } from "../widgets/times.js";
import { actionRow, rowText, section, withWarning } from "../widgets/widgets.js";
import { contentTitle } from "./content.js";
import { editOpeningHours } from "./opening_hours.js";
import { editRule } from "./rule_editor.js";
import { contentOf, displayOffWarning, whenInWords } from "./week.js";
import { colorOfContent, weekChart } from "./week_chart.js";

/**
 * @import {IconName} from "../widgets/icons.js"
 * @import {Remote} from "../main.js"
 * @import {Rule} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 * @typedef {{rule: Rule, title: string, color: string, flaw: string, twins: number}} Entry `twins` counts identical rules before it, which keeps their rows apart
 */

const clockRefreshMs = 10_000;

/** As "Play Party, at 40% brightness". @param {Show} show @param {Rule} rule */
function actionInWords(show, rule) {
  const content = contentOf(rule);
  const words = [
    rule.power !== undefined && `switch ${rule.power ? "on" : "off"}`,
    content && `${content.playlist ? "play" : "show"} ${contentTitle(show, content)}`,
    rule.brightness !== undefined && `${Math.round(rule.brightness * 100)}% brightness`,
  ];
  return words
    .filter(Boolean)
    .join(", ")
    .replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {Rule} rule @returns {IconName} */
function iconOf(rule) {
  if (rule.power === false) return "moon";
  if (contentOf(rule)) return rule.playlist ? "list" : "effects";
  return rule.power ? "power" : "sun";
}

/** @param {Entry} entry */
function ruleContent({ rule, title, color, flaw }) {
  const emblem = el(
    "span",
    { class: `emblem ${rule.power === false ? "quiet" : "tinted"}` },
    icon(iconOf(rule)),
  );
  emblem.style.setProperty("--tint", color);
  return [emblem, withWarning(rowText(title, whenInWords(rule)), flaw)];
}

/** @param {Remote} remote @param {Entry} entry */
function ownRow(remote, entry) {
  const { show } = remote;
  /** @param {number} from @param {number} to */
  const move = async (from, to) => {
    const before = show.schedule.value;
    if (!before) return;
    const rules = moved(before.rules, from, to);
    show.schedule.set({ ...before, rules, broken: { ...before.broken, rules: [] } });
    if (!(await show.setRules(rules))) show.schedule.set(before);
  };
  /** @returns {void} */
  const edit = () =>
    editRule(remote, "Edit rule", entry.rule, [...(row.parentElement?.children ?? [])].indexOf(row));
  const row = el(
    "li",
    { class: "row split" },
    el("button", { class: "row-button", onclick: edit }, ...ruleContent(entry)),
    reorderHandle(entry.title, move),
  );
  return row;
}

/** @param {Remote} remote */
function additions(remote) {
  const night = { days: dayIds, from: "23:00", to: "07:00", power: false };
  const evening = { days: dayIds, from: "18:00", to: "23:00" };
  return el(
    "ul",
    { class: "card" },
    actionRow("moon", "Off at night", "Sleep, and wake in the morning.", async () =>
      editRule(remote, "Off at night", night),
    ),
    actionRow("clock", "Opening hours", "On while you are open, and off otherwise.", async () =>
      editOpeningHours(remote),
    ),
    actionRow("plus", "New rule", "Dim it, or show something, at set times.", async () =>
      editRule(remote, "New rule", evening),
    ),
  );
}

/** @param {Remote} remote */
export function schedulePane(remote) {
  const { show } = remote;
  const chart = el("div");
  const now = el("strong");
  const glance = el("div", { class: "card glance" }, el("p", {}, "The show's time", now), chart);
  const [own, configured] = [el("ol", { class: "card" }), el("ol", { class: "card" })];
  const renderOwn = listIn(own, (/** @type {Entry} */ entry) => ownRow(remote, entry));
  const renderConfigured = listIn(configured, (/** @type {Entry} */ entry) =>
    el("li", { class: "row" }, ...ruleContent(entry)),
  );
  const precedence = el("p", { class: "note" }, "Where rules overlap, the lower one wins.");

  watch([show.schedule, show.effects, show.presets, show.playlists], () => {
    const schedule = show.schedule.value;
    if (!schedule) return;
    const all = [...schedule.rules, ...schedule.configured];
    /** @param {Rule} rule @param {number} index @param {Rule[]} rules @returns {Entry} */
    const entry = (rule, index, rules) => ({
      rule,
      title: actionInWords(show, rule),
      color: colorOfContent(all, contentOf(rule)),
      flaw:
        schedule.broken[rules === schedule.rules ? "rules" : "configured"].find(
          (each) => each.index === index,
        )?.reason ?? displayOffWarning(all, rule),
      twins: rules.slice(0, index).filter((each) => same(each, rule)).length,
    });
    renderOwn(schedule.rules.map(entry));
    renderConfigured(schedule.configured.map(entry));
    precedence.hidden = schedule.rules.length < 2;
    setText(now, `${dayNames[dayIds.indexOf(schedule.day)]} ${clockInWords(minuteOf(schedule.time))}`);
    fill(chart, weekChart(schedule));
  });
  pollWhileSeen(remote, glance, "schedule.get", clockRefreshMs, (schedule) => show.schedule.set(schedule));
  return [
    glance,
    section("Rules", own, precedence),
    section(
      "From the config",
      configured,
      el("p", { class: "note" }, "These win over the others. Change them in config.toml."),
    ),
    section("Add", additions(remote)),
  ];
}
