// Rewrites each `<time>` for the browser's own zone, and tells forms which zone that is.

import { all, onEveryPage } from "./dom.js";

const MINUTE_MS = 60_000;

/**
 * Each unit, its length, and the least span that is told in it, in minutes.
 * @type {[Intl.RelativeTimeFormatUnit, number, number][]}
 */
const UNITS = [["day", 24 * 60, 47 * 60], ["hour", 60, 90], ["minute", 1, 1]];

const relative = new Intl.RelativeTimeFormat("en");
const exact = new Intl.DateTimeFormat([], {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** Sets only a field's default, so that whatever is typed there stands. */
export function offerZone() {
  const { timeZone } = exact.resolvedOptions();
  onEveryPage(() => {
    for (const field of all("input[data-zone]", HTMLInputElement)) field.defaultValue = timeZone;
  });
}

/** "3 hours ago", or for a time marked `data-exact`, its day and hour as well. */
export function showLocalTimes() {
  onEveryPage(rewrite);
  setInterval(rewrite, MINUTE_MS);
}

function rewrite() {
  for (const time of all("time[datetime]", HTMLTimeElement)) {
    const moment = new Date(time.dateTime);
    time.title = moment.toLocaleString([], { dateStyle: "full", timeStyle: "short" });
    time.textContent = "exact" in time.dataset ? `${exact.format(moment)} (${inWords(moment)})` : inWords(moment);
  }
}

/** @param {Date} moment */
function inWords(moment) {
  const minutes = (moment.getTime() - Date.now()) / MINUTE_MS;
  const unit = UNITS.find(([, , from]) => Math.abs(minutes) >= from);
  if (!unit) return minutes > 5 / 60 ? "in a moment" : "just now";
  return relative.format(Math.round(minutes / unit[1]), unit[0]);
}
