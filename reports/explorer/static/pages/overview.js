// The first page: the warehouse's layers, areas, sources, key tables and coverage.

import { createElement, formatCount } from "../../../diagram/static/dom.js";
import { getColorClass } from "../../../diagram/static/node.js";
import { fetchJson } from "../api.js";
import { createDownloadMenu } from "../menu.js";
import { buildHref } from "../url-state.js";
import {
  createCellLink,
  createExpandableList,
  createLink,
  createMutedText,
  createNote,
  createStackedBar,
  formatNumber,
} from "../widgets.js";

const INITIAL_ITEM_COUNT = 8;
const INFERRED_TITLE = "No sheet gives this. It is inferred from the flow and the names.";

export async function showOverview(container, status, signal) {
  const { layers, areas, kinds, rows, links } = await fetchJson("overview", {}, signal);
  const createRanking = (title, section, caption) => {
    const sectionRows = rows.filter((row) => row.section === section);
    const maxCount = Math.max(...sectionRows.map((row) => row.tables));
    const renderRow = ({ name, tables, detail }) =>
      createBarRow(
        createCellLink(links, "name", name, name.replace(/^.*\//, "…/")),
        [["accent", tables ?? 0]],
        maxCount,
        tables,
        `${name}\n${tables ?? ""} ${detail}`,
      );
    return createCard(title, caption, sectionRows, renderRow);
  };
  const cards = [
    createAreasCard(areas, layers),
    createRanking("Most depended on", "most depended on", "tables downstream"),
    createRanking("End products", "end product", "tables upstream"),
    createRanking("Source systems", "source system", "tables at which data enters"),
    createRanking("Control tables", "control table", "tables linked to it"),
    createCard(
      "Coverage",
      createLink({ page: "findings" }, "All findings"),
      rows.filter((row) => row.section === "coverage"),
      renderCoverage,
    ),
  ];
  container.append(
    createElement(
      "div",
      { class: "overview" },
      createHeading(kinds, status),
      !kinds.length &&
        createNote(
          "No table is known. ",
          createLink({ page: "findings" }, "The findings"),
          " say what could not be read.",
        ),
      createElement("section", { class: "layers", "aria-label": "Layers" }, layers.map(createLayerCard)),
      createElement("div", { class: "tiles" }, cards),
    ),
  );
}

function createHeading(kinds, { tableless_finding_count: findingCount }) {
  const counts = kinds.map(([kind, count]) =>
    createLink({ page: "tables", "is.kind": kind }, formatCount(count, kind)),
  );
  const findingsLink = createElement(
    "a",
    { class: "gaps", href: buildHref({ page: "tableless-findings" }) },
    `${formatCount(findingCount, "finding")} may hide links anywhere`,
  );
  return createElement(
    "div",
    { class: "filters" },
    createElement("h1", {}, "Overview"),
    createElement("div", { class: "count" }, createMutedText(...counts)),
    findingCount > 0 && findingsLink,
    createElement("a", { class: "plain", href: buildHref({ page: "diagram" }) }, "Diagram"),
    createDownloadMenu([
      { title: "The overview", query: { question: "overview" } },
      { title: "Every table", note: "With its layer and area", query: { question: "catalog" } },
    ]),
  );
}

function createLayerCard(layer) {
  const { name, count, examples } = layer;
  return createElement(
    "div",
    { class: ["layer", getColorClass(layer)] },
    createLink(
      { page: "tables", "is.layer": name },
      createElement("b", {}, name),
      createElement("strong", {}, formatNumber(count)),
    ),
    createElement("small", { title: INFERRED_TITLE }, describeInference(layer)),
    examples.map(({ id, name }) => createElement("a", { href: buildHref({ table: id }), title: id }, name)),
  );
}

function describeInference({ count, inferred_count: inferredCount }) {
  return inferredCount === count
    ? "inferred"
    : inferredCount > 0 && `${formatNumber(inferredCount)} inferred`;
}

function createAreasCard(areas, layers) {
  const renderArea = (area) => {
    const countByLayer = new Map(area.layer_counts);
    const segments = layers.map((layer) => [getColorClass(layer), countByLayer.get(layer.name) ?? 0]);
    const title = area.layer_counts
      .map(([layer, count]) => `${count} ${layer || "with no layer"}`)
      .join(", ");
    const label = [
      createLink({ page: "tables", "is.areas": area.name }, area.name),
      !isAllInferred && createElement("small", {}, " ", describeInference(area)),
    ];
    const diagramLink = createElement(
      "a",
      { href: buildHref({ page: "diagram", area: area.name }), "aria-label": `Diagram of ${area.name}` },
      "diagram",
    );
    return createBarRow(label, segments, areas[0].count, area.count, title, diagramLink);
  };
  const isAllInferred = areas.every((area) => area.inferred_count === area.count);
  return createCard(
    "Subject areas",
    isAllInferred ? "inferred; tables by layer" : "tables by layer",
    areas,
    renderArea,
  );
}

function createBarRow(label, segments, maxCount, count, title, action) {
  return createElement(
    "div",
    { class: "bar-row", title },
    createElement("span", {}, label),
    action && createElement("small", {}, action),
    createStackedBar(segments, maxCount),
    createElement("span", {}, count != null && formatNumber(count)),
  );
}

function renderCoverage({ name, tables, detail }) {
  const text = createElement("div", {}, name, createElement("small", {}, detail));
  const count = tables == null ? "unknown" : formatNumber(tables);
  return createElement("div", { class: "item" }, text, createElement("span", {}, count));
}

function createCard(title, caption, items, renderItem) {
  return (
    items.length > 0 &&
    createElement(
      "section",
      { class: "tile", "aria-label": title },
      createElement("h2", {}, title, createElement("small", {}, caption)),
      createExpandableList(items, renderItem, INITIAL_ITEM_COUNT),
    )
  );
}
