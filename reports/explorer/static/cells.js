// One cell of a grid.

import { createElement, insertWordBreaks } from "../../diagram/static/dom.js";
import {
  createCellLink,
  createObjectLink,
  createSeverityBadge,
  formatCodeSpans,
  formatNumber,
  formatTimestamp,
} from "./widgets.js";

const MAX_VISIBLE_ITEMS = 3;
const MAX_VISIBLE_LENGTH = 240;
const MIN_REPEAT_LENGTH = 60;
const MAX_UNWRAPPED_LENGTH = 18;
const PATH_COLUMNS = ["statement", "statements", "location"];
const CODE_COLUMNS = ["text", "expression", "before", "after"];
const PROSE_COLUMNS = ["message", "remedy", "evidence", "objections", "not_checked", "reason", "components"];

export function renderCell(column, row, previousRow, links) {
  const value = row[column];
  if (value == null || value === "") return createElement("td");
  if (typeof value === "number") return createElement("td", { class: "number" }, formatNumber(value));
  if (column === "severity") return createElement("td", {}, createSeverityBadge(value));
  if (column === "at") return createElement("td", { class: "short" }, formatTimestamp(value));
  if (CODE_COLUMNS.includes(column)) return createElement("td", { class: "prose" }, renderCode(value));
  if (column === "detail" && row.what)
    return createElement("td", { class: "prose", title: value }, insertWordBreaks(shortenInterfaceId(value)));
  if (column === "job" && row.id) return createElement("td", {}, createObjectLink("job", row.id, value));
  if (PROSE_COLUMNS.includes(column)) {
    const isRepeated = value.length > MIN_REPEAT_LENGTH && value === previousRow?.[column];
    const content = formatCodeSpans(value);
    return createElement("td", { class: "prose" }, isRepeated ? createDetails("As above", content) : content);
  }
  const texts = Array.isArray(value) ? value.map(String) : String(value).split("\n");
  const items = texts.map((text) =>
    PATH_COLUMNS.includes(column)
      ? createElement("div", { title: text }, insertWordBreaks(shortenPath(text)))
      : createElement("div", {}, createCellLink(links, column, text)),
  );
  const rest = items.splice(MAX_VISIBLE_ITEMS);
  return createElement(
    "td",
    { class: texts.every((text) => text.length <= MAX_UNWRAPPED_LENGTH) && "short" },
    items,
    rest.length > 0 && createDetails(`${formatNumber(rest.length)} more`, rest),
  );
}

// Keeps the last directory of an absolute path. Downloads have the whole path.
function shortenPath(text) {
  return text.replace(/^(\/[^/]+)+(?=(\/[^/]+){2})/, "…");
}

// Keeps the job's name of a change's interface, whose target is the row's subject.
function shortenInterfaceId(text) {
  return text.replace(/\b[a-z]+:(?:[^>]*\/)?([^>/]+) > .*/, "$1");
}

function renderCode(text) {
  const code = createElement("code", {}, text);
  return text.length > MAX_VISIBLE_LENGTH
    ? createDetails(`${text.slice(0, MAX_VISIBLE_LENGTH / 2)}…`, code)
    : code;
}

function createDetails(summary, content) {
  return createElement("details", {}, createElement("summary", { class: "muted" }, summary), content);
}
