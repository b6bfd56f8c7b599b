// What a relay's bare address adds to its sheet: your own games, a code to type, and a new match.

import { field, form, html, openDialog } from "../dom.js";
import { unfinishedGames } from "../memory.js";
import { _, words } from "../words.js";
import { nameField } from "./parts.js";

/** @import {Terms} from "../messages.js" */
/** @import {Entry} from "../scenes.js" */
/** @import {Visit} from "../visit.js" */

/** @param {Entry} entry */
function row({ code, title, detail, action }) {
  const about = html("span", "", html("strong", "", title), html("small", "", detail));
  return html("li", "", html("a", { href: `/${code}` }, about, html("span", "button", action)));
}

/** @param {Entry[]} entries */
export function matchRows(entries) {
  const own = unfinishedGames();
  const others = entries.filter((entry) => !own.some(({ code }) => code === entry.code));
  const [detail, action] = [_("Your game"), _("Continue")];
  return [...own.map((game) => ({ ...game, detail, action })), ...others].map(row);
}

export function codeForm() {
  const code = html("input", {
    required: true,
    maxlength: 20,
    pattern: "\\s*[A-Za-z0-9]+\\s*",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  return form(
    "by-code",
    () => location.assign(`/${code.value.trim().toUpperCase()}`),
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
