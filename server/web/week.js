// The rule of the schedule, as the show applies it: what holds at which times of the week.

import { clockInWords, dayIds, daysInWords, minuteOf, minutesInDay } from "./times.js";

/**
 * @import {Billing, Rule} from "./protocol.js"
 * @typedef {{power?: boolean, brightness?: number, billing?: Billing}} Plan what is left out is as usual
 */

/** What a rule shows, if it says. @param {Billing} rule @returns {Billing | undefined} */
export function billingOf({ effect, preset, playlist }) {
  return effect || preset || playlist ? { effect, preset, playlist } : undefined;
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

/** The last rule to speak of a thing decides it. @param {Rule[]} rules @param {number} day from Monday @param {number} minute */
export function planAt(rules, day, minute) {
  /** @type {Plan} */
  const plan = {};
  for (const rule of rules.filter((each) => covers(each, day, minute))) {
    plan.power = rule.power ?? plan.power;
    plan.brightness = rule.brightness ?? plan.brightness;
    plan.billing = billingOf(rule) ?? plan.billing;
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

/** Off at all other times, whatever other rules add. @param {Rule[]} rules @param {Rule} hours @returns {Rule[]} */
export function withOpeningHours(rules, hours) {
  const closed = { days: dayIds, from: "00:00", to: "00:00", power: false };
  const closedAlready = rules.some(
    ({ days, from, to, power }) => power === false && from === to && days.length === dayIds.length,
  );
  return [...(closedAlready ? [] : [closed]), ...rules, { ...hours, power: true }];
}

/** As "Weekdays, 22:00 to 07:00 next day". @param {Rule} rule */
export function whenInWords({ days, from, to }) {
  const [start, end] = [minuteOf(from), minuteOf(to)];
  if (start === 0 && end === 0) return `${daysInWords(days)}, all day`;
  const until = end === 0 ? "midnight" : clockInWords(end) + (end <= start ? " next day" : "");
  return `${daysInWords(days)}, ${clockInWords(start)} to ${until}`;
}
