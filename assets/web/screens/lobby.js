// What a relay's bare address adds to its sheet: its matches, a code to type, and a new match.

import { field, form, html, openDialog } from "../dom.js";
import { _, words } from "../words.js";
import { nameField } from "./parts.js";

/** @import {Terms} from "../messages.js" */
/** @import {Entry} from "../scenes.js" */
/** @import {Visit} from "../visit.js" */

const MOST_CODE = 20;

/** @param {Entry} entry */
export function matchRow({ code, title, detail, action, is_watched }) {
  const about = html("span", "", html("strong", "", title), html("small", "", detail));
  const href = `/${code}${is_watched ? "#watch" : ""}`;
  return html("li", "", html("a", { href }, about, html("span", "button", action)));
}

/**
 * Where a code, an invite or a link leads, whatever words or punctuation are round it.
 * @param {string} text
 */
function addressIn(text) {
  const link = text.match(
    /(https?:\/\/|tls:\/\/)?([\w.-]+|\[[\da-f:]+\])(:\d+)?\/(\w+)(#seat=[\w-]+)?/i,
  );
  if (!link)
    return `/${text
      .replace(/[^a-z\d]/gi, "")
      .slice(0, MOST_CODE)
      .toUpperCase()}`;
  const [, scheme = "", host, port = "", code, seat = ""] = link;
  return `${/^(https|tls)/i.test(scheme) ? "https" : "http"}://${host}${port}/${code}${seat}`;
}

export function codeForm() {
  const code = html("input", {
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  return form(
    "by-code",
    () => location.assign(addressIn(code.value)),
    field(_("Have you a code?"), code),
    html("button", "button", _("Open")),
  );
}

/**
 * @param {Visit} visit
 * @param {string} title
 */
export function openTerms(visit, title) {
  const select = (/** @type {[string, Terms][]} */ options) =>
    html("select", {}, ...options.map(([text]) => html("option", {}, text)));
  const [name, size, clock] = [nameField(), select(words.sizes), select(words.clocks)];
  const create = html("button", "button primary large", _("Create"));
  const submit = () => {
    create.disabled = true;
    const terms = {
      ...words.clocks[clock.selectedIndex][1],
      ...words.sizes[size.selectedIndex][1],
    };
    visit.create(name.read(), terms);
  };
  const fields = [name.element, field(_("Board"), size), field(_("Clock"), clock)];
  openDialog(title, "", form("entry scroller", submit, ...fields, create));
}
