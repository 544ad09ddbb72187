// Rewrites each `<time>` as "3 hours ago", with the reader's own clock time as its tooltip.

import { all, onEveryPage } from "./dom.js";

const MINUTE_MS = 60_000;

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 24 * 60], ["hour", 60], ["minute", 1]];

const relative = new Intl.RelativeTimeFormat("en");

export function showRelativeTimes() {
  onEveryPage(rewrite);
  setInterval(rewrite, MINUTE_MS);
}

function rewrite() {
  for (const time of all("time[datetime]", HTMLTimeElement)) {
    const moment = new Date(time.dateTime);
    time.title = moment.toLocaleString([], { dateStyle: "full", timeStyle: "short" });
    time.textContent = inWords(moment);
  }
}

/** @param {Date} moment */
function inWords(moment) {
  const minutes = (moment.getTime() - Date.now()) / MINUTE_MS;
  const unit = UNITS.find(([, length]) => Math.abs(minutes) >= length);
  return unit ? relative.format(Math.trunc(minutes / unit[1]), unit[0]) : "just now";
}
