// Sets a game up through the API, for a test that is about one of its forms.

import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */

/**
 * Fills every seat, and opens the game as the player of one.
 * @param {Page} page
 * @param {string} own
 * @param {object} settings
 */
export async function seatedAt(page, own, settings) {
  const { origin } = new URL(page.url());
  const api = async (path, token, body) => {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${origin}/api${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  };
  const created = await api("/games", null, { title: "The congress", ...settings });
  const [path, tokens] = [`/games/${created.id}`, {}];
  for (const [seat, code] of Object.entries(created.invitations)) tokens[seat] = (await api(`/invitations/${code}`, null, { name: seat })).token;

  /** @param {Page} device */
  const open = async (device, rest = "", token = tokens[own]) => {
    await device.context().addCookies([{ name: "chancery", value: token, url: origin }]);
    await device.goto(path + rest);
  };
  await open(page);
  return {
    path,
    open,
    moderator: created.moderator_token,
    view: () => api(path, tokens[own]),
    order: (seat, orders) => api(`${path}/orders`, tokens[seat], { orders }),
    post: (seat, body) => api(`${path}/messages`, tokens[seat], { to: [], body }),
    messages: async () => (await api(`${path}/messages`, tokens[own])).messages.map(({ body }) => body),
    advance: () => api(`${path}/advance`, created.moderator_token, {}),
    /** How often the first report says something. @param {RegExp} words */
    told: async (words) => (await (await fetch(`${origin}${path}/reports/1.md`)).text()).match(new RegExp(words, "g"))?.length ?? 0,
  };
}

export const PLAIN_TABLE = { game: "table", options: { pack: "plain" } };
