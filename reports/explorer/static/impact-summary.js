// An impact's counts by severity and layer, what it reaches in the end, and whom to tell.

import { createElement, formatCount } from "../../diagram/static/dom.js";
import {
  createExpandableList,
  createMutedText,
  createNote,
  createObjectLink,
  createSeverityBadge,
  createStackedBar,
  formatNumber,
} from "./widgets.js";

const INITIAL_ITEM_COUNT = 4;

export function createSeverityBar({ severities, count }) {
  return createStackedBar(
    severities.map((severity) => [`severity-${severity.name}`, severity.count]),
    count,
  );
}

// `selectSeverity` is called with the name of a severity that is clicked.
export function renderImpactSummary(summary, { noun, loadsTitle, selectSeverity }) {
  const createItem = (content, note) => createElement("div", { class: "item" }, content, note);
  const renderObject = ([id, severity]) =>
    createItem(
      createObjectLink(summary.field_ids.includes(id) ? "field" : "table", id),
      createSeverityBadge(severity),
    );
  const renderCount =
    (type) =>
    ([name, count]) =>
      createItem(createObjectLink(type, name), createMutedText(formatNumber(count)));
  return [
    createElement("h1", {}, `${formatCount(summary.count, noun)} affected`),
    summary.filter_note && createNote(summary.filter_note),
    summary.severities.map((severity) => createSeverityButton(severity, selectSeverity)),
    summary.finding_count > 0 &&
      createNote(`Findings may hide more downstream of ${formatCount(summary.finding_count, noun)}.`),
    summary.count > 0 && createLayerBars(summary),
    createList("Reports", summary.reports, renderObject),
    createList("End products", summary.end_products, renderObject),
    createList(loadsTitle, summary.loads, (name) =>
      createItem(createObjectLink(summary.job_names.includes(name) && "job", name)),
    ),
    createList("Workflows", summary.workflows, renderCount("job")),
    createList("Who to tell", summary.stewards, renderCount(null)) ||
      (summary.count > 0 && [
        createElement("h2", {}, "Who to tell"),
        createMutedText("No sheet names a steward of these."),
      ]),
  ];
}

function createSeverityButton({ name, count, description }, selectSeverity) {
  return createElement(
    "button",
    {
      class: ["severity", `severity-${name}`],
      title: "List only these",
      onclick: () => selectSeverity(name),
    },
    createElement("strong", {}, formatNumber(count)),
    createElement("span", {}, createElement("b", {}, name), createElement("small", {}, description)),
  );
}

function createLayerBars({ layers, severities }) {
  const sumCounts = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);
  const maxCount = Math.max(...layers.map(([, counts]) => sumCounts(counts)));
  const rows = layers.map(([layer, counts]) => {
    const entries = severities.filter(({ name }) => counts[name]).map(({ name }) => [name, counts[name]]);
    const segments = entries.map(([severity, count]) => [`severity-${severity}`, count]);
    return createElement(
      "div",
      { class: "bar-row", title: entries.map(([severity, count]) => `${count} ${severity}`).join(", ") },
      createElement("span", {}, layer),
      createStackedBar(segments, maxCount),
      createElement("span", {}, formatNumber(sumCounts(counts))),
    );
  });
  return [createElement("h2", {}, "By layer"), rows];
}

function createList(title, items, renderItem) {
  return (
    items.length > 0 &&
    createElement(
      "section",
      { "aria-label": title },
      createElement("h2", {}, `${title} (${formatNumber(items.length)})`),
      createExpandableList(items, renderItem, INITIAL_ITEM_COUNT),
    )
  );
}
