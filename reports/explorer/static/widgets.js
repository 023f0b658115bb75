// Small elements that several pages share.

import { createElement, insertWordBreaks } from "../../diagram/static/dom.js";
import { buildHref } from "./url-state.js";

const PAGE_SIZE = 50;

export function createLink(params, ...content) {
  return createElement("a", { href: buildHref(params) }, content);
}

// `type` is "table", "field" or "job". Without one, the result is plain text.
export function createObjectLink(type, id, label = id) {
  const content = insertWordBreaks(label);
  return type ? createLink({ [type]: id }, content) : createElement("span", {}, content);
}

// Links `text` if the server's `links` say that it names an object in that `column`.
export function createCellLink(links, column, text, label = text) {
  return createObjectLink(Object.hasOwn(links[column] ?? {}, text) && links[column][text], text, label);
}

export function createEntry(heading, ...children) {
  return createElement("div", { class: "entry" }, createElement("div", { class: "line" }, heading), children);
}

export function createLabeledRow(label, content) {
  return createElement("div", { class: "labelled" }, createElement("span", {}, label), content);
}

export function createMutedText(...parts) {
  const separated = parts.filter(Boolean).map((part, index) => [index > 0 && " · ", part]);
  return createElement("div", { class: "muted" }, separated);
}

export function createNote(...content) {
  return createElement("p", { class: "note" }, content);
}

export function createSeverityBadge(severity) {
  return createElement("span", { class: ["badge", `severity-${severity}`] }, severity);
}

// `segments` are pairs of a class and a count. The bar is full when they add up to `maxCount`.
export function createStackedBar(segments, maxCount) {
  const parts = segments.map(([className, count]) =>
    createElement("span", { class: className, style: { width: `${(100 * count) / maxCount}%` } }),
  );
  return createElement("div", { class: "bar", "aria-hidden": "true" }, parts);
}

// Renders the first `initialCount` of `items`, and more on request.
export function createExpandableList(items, renderItem, initialCount) {
  const list = createElement("div");
  const moreButton = createElement("button", { class: "link more", onclick: () => showMore() });
  const appendItems = (count) => {
    const shownCount = list.children.length;
    list.append(...items.slice(shownCount, shownCount + count).map((item) => renderItem(item)));
    const remainingCount = items.length - list.children.length;
    moreButton.hidden = !remainingCount;
    moreButton.textContent = `Show more (${formatNumber(remainingCount)} left)`;
  };
  const showMore = () => {
    const shownCount = list.children.length;
    appendItems(PAGE_SIZE);
    if (moreButton.hidden) list.children[shownCount].querySelector("a, summary")?.focus();
  };
  appendItems(initialCount);
  return [list, moreButton];
}

// `options` are pairs of a value and its label.
export function createSelect(attributes, options, selectedValue) {
  const elements = options.map(([value, label]) =>
    createElement("option", { value, selected: value === selectedValue }, label),
  );
  return createElement("select", attributes, elements);
}

// Renders what `text` has between backticks as code.
export function formatCodeSpans(text) {
  return text.split("`").map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
}

export function formatNumber(number) {
  return number.toLocaleString("en");
}

export function formatTimestamp(time) {
  return time?.slice(0, 16).replace("T", " ");
}
