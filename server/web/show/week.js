// What the schedule does at each time of the week, computed as the show computes it.

import { clockInWords, dayIds, daysInWords, minuteOf, minutesInDay } from "../widgets/times.js";

/**
 * @import {ContentRef} from "../connection/protocol.js"
 * @import {Rule} from "../connection/protocol_types.js"
 * @typedef {{power?: boolean, brightness?: number, content?: ContentRef}} Plan what is left out is as usual
 */

/** What a rule shows, if it says. @param {ContentRef} rule @returns {ContentRef | undefined} */
export function contentOf({ effect, preset, playlist, scene }) {
  return effect || preset || playlist || scene ? { effect, preset, playlist, scene } : undefined;
}

/** A rule that does not end after it begins ends on the next day. @param {Rule} rule @param {number} day @param {number} minute */
function covers(rule, day, minute) {
  const [from, to] = [minuteOf(rule.from), minuteOf(rule.to)];
  /** @param {number} index */
  const beginsOn = (index) => rule.days.includes(dayIds.at(index) ?? "");
  return minute >= from
    ? beginsOn(day) && (minute < to || to <= from)
    : beginsOn(day - 1) && minute < to && to <= from;
}

/** For each setting, the last rule that gives it wins. @param {Rule[]} rules @param {number} day from Monday @param {number} minute */
function planAt(rules, day, minute) {
  /** @type {Plan} */
  const plan = {};
  for (const rule of rules.filter((each) => covers(each, day, minute))) {
    plan.power = rule.power ?? plan.power;
    plan.brightness = rule.brightness ?? plan.brightness;
    plan.content = contentOf(rule) ?? plan.content;
  }
  return plan;
}

/** A whole day, cut wherever the plan changes. @param {Rule[]} rules @param {number} day */
export function stretchesOf(rules, day) {
  const edges = new Set([0, ...rules.flatMap(({ from, to }) => [minuteOf(from), minuteOf(to)])]);
  const starts = [...edges]
    .sort((a, b) => a - b)
    .map((from) => ({ from, plan: planAt(rules, day, from) }))
    .filter(({ plan }, index, all) => JSON.stringify(plan) !== JSON.stringify(all[index - 1]?.plan));
  return starts.map((start, index) => ({ ...start, to: starts[index + 1]?.from ?? minutesInDay }));
}

/** @param {Rule} rule */
function isOnlyPower(rule) {
  return rule.power !== undefined && rule.brightness === undefined && !contentOf(rule);
}

/** @param {number} minute */
function timeOf(minute) {
  return [Math.floor(minute / 60) % 24, minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** The times at which the rules that only switch leave the display on. None if they never switch it off. @param {Rule[]} rules @returns {Rule[]} */
export function openingHoursOf(rules) {
  const switching = [{ days: dayIds, from: "00:00", to: "00:00", power: true }, ...rules.filter(isOnlyPower)];
  const week = dayIds.map((_, day) => stretchesOf(switching, day).filter(({ plan }) => plan.power));
  if (week.every(([first]) => first?.from === 0 && first.to === minutesInDay)) return [];
  for (const [day, today] of week.entries()) {
    const tomorrow = week[(day + 1) % week.length] ?? [];
    const [last, next] = [today.at(-1), tomorrow[0]];
    if (last?.to === minutesInDay && next?.from === 0 && next.to < last.from)
      last.to = tomorrow.shift()?.to ?? 0;
  }
  /** @type {Map<string, Rule>} */
  const byTimes = new Map();
  for (const [day, stretches] of week.entries()) {
    for (const stretch of stretches) {
      const [from, to] = [timeOf(stretch.from), timeOf(stretch.to)];
      byTimes.set(from + to, {
        days: [...(byTimes.get(from + to)?.days ?? []), dayIds[day] ?? ""],
        from,
        to,
        power: true,
      });
    }
  }
  return [...byTimes.values()];
}

/** They take the place of the rules that only switch. @param {Rule[]} rules @param {Rule[]} hours @returns {Rule[]} */
export function withOpeningHours(rules, hours) {
  const closed = { days: dayIds, from: "00:00", to: "00:00", power: false };
  return [closed, ...hours, ...rules.filter((rule) => !isOnlyPower(rule))];
}

/** Why a rule that shows or dims would not be seen, or "". @param {Rule[]} rules @param {Rule} rule one of them */
export function displayOffWarning(rules, rule) {
  if (rule.power === false || (!contentOf(rule) && rule.brightness === undefined)) return "";
  const edges = [...new Set([0, ...rules.flatMap(({ from, to }) => [minuteOf(from), minuteOf(to)])])];
  const dark = dayIds.flatMap((_, day) =>
    edges
      .filter((minute) => covers(rule, day, minute))
      .map((minute) => planAt(rules, day, minute).power === false),
  );
  if (!dark.includes(true)) return "";
  return `The display is off for ${dark.includes(false) ? "part" : "all"} of this time.`;
}

/** As "Weekdays, 22:00 to 07:00 next day". @param {Rule} rule */
export function whenInWords({ days, from, to }) {
  const [start, end] = [minuteOf(from), minuteOf(to)];
  if (start === 0 && end === 0) return `${daysInWords(days)}, all day`;
  const until = end === 0 ? "midnight" : clockInWords(end) + (end <= start ? " next day" : "");
  return `${daysInWords(days)}, ${clockInWords(start)} to ${until}`;
}
