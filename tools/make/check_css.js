// Fails if the page's style sheet uses what one of its oldest browsers lacks, by MDN's data.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import postcss from "postcss";

const require = createRequire(import.meta.url);
const { css } = require("@mdn/browser-compat-data");
const FILE = process.argv[2];
/** A browser without these loses a little polish, and nothing else. */
const HARMLESS = [
  "text-wrap",
  "overscroll-behavior",
  "forced-color-adjust",
  "forced-colors",
  "cursor",
  "text-size-adjust",
];
const oldest = require("../../package.json").browserslist.map((line) => {
  const [browser, , version] = line.split(" ");
  return [browser === "ios_saf" ? "safari_ios" : browser, parseFloat(version)];
});

function check(name, feature, node, isPrefixedToo = false) {
  if (!feature?.__compat || HARMLESS.includes(name)) return;
  for (const [browser, version] of oldest) {
    const has = ({ version_added, prefix, flags }) =>
      !flags &&
      (!prefix || isPrefixedToo) &&
      parseFloat(`${version_added}`.replace("≤", "")) <= version;
    if ([feature.__compat.support[browser]].flat().some(has)) continue;
    console.error(`${FILE}:${node.source.start.line}: ${browser} ${version} lacks ${name}`);
    process.exitCode = 1;
  }
}

const sheet = postcss.parse(readFileSync(FILE, "utf8"));
sheet.walkDecls((node) => {
  const { prop, value, parent } = node;
  if (parent.type === "atrule" || prop.startsWith("-webkit-") || HARMLESS.includes(prop)) return;
  check(
    prop,
    css.properties[prop],
    node,
    parent.some((other) => other.prop === `-webkit-${prop}`),
  );
  for (const word of value.match(/[a-z][a-z-]*/g) ?? []) {
    const isCalled = value.includes(`${word}(`);
    const type = css.types[word] ?? css.types.color[word];
    check(`${prop}: ${word}`, isCalled ? type : css.properties[prop]?.[word], node);
  }
  if (/\d[dsl]v[hw]\b/.test(value))
    check("dvh", css.types.length.viewport_percentage_units_dynamic, node);
});
sheet.walkRules((node) => {
  for (const [, name] of node.selector.matchAll(/::?([a-z-]+)/g))
    check(name, css.selectors[name], node);
  if (node.parent.type === "rule") check("nesting", css.selectors.nesting, node);
});
sheet.walkAtRules((node) => {
  check(node.name, css["at-rules"][node.name], node);
  for (const [, name] of node.params.matchAll(/\(([a-z-]+):/g))
    check(name, css["at-rules"].media[name], node);
});
