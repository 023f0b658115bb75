// A result as a table that the server filters, sorts and pages. Its state is in the URL fragment.

import { createElement, formatCount } from "../../diagram/static/dom.js";
import { createSignalFactory, fetchJson } from "./api.js";
import { renderCell } from "./cells.js";
import { createDownloadMenu } from "./menu.js";
import { getGridParams, replaceParams, updateParams } from "./url-state.js";
import { createNote, createSelect, formatCodeSpans, formatNumber } from "./widgets.js";

const PAGE_SIZE = 100;
const FILTER_DELAY_MS = 150;
const MAX_VISIBLE_NOTES = 2;

export class Grid {
  // `query` names the result. `columns` are those shown, by default all that have a value; downloads have all.
  constructor(query, { facets = [], columns }, signal) {
    Object.assign(this, { query: [...new URLSearchParams(query)], facets, columns, signal });
    this.renewSignal = createSignalFactory();
    this.controls = createElement("div", { class: "controls" });
    this.notes = createElement("div");
    this.table = createElement("table");
    this.moreButton = createElement("button", {
      class: "plain",
      hidden: true,
      onclick: () => this.appendPage(),
    });
    const scroller = createElement("div", { class: "scroller" }, this.table);
    this.element = createElement(
      "section",
      { class: "grid", "aria-label": "Rows" },
      createElement("div", { class: "filters" }, this.createFilterInput(), this.controls),
      this.notes,
      scroller,
      this.moreButton,
    );
  }

  // Returns the first page of the result.
  async loadRows() {
    const result = await this.fetchPage(0);
    const focusedKey = this.element.contains(document.activeElement) && document.activeElement.dataset.key;
    this.shownColumns = (this.columns ?? result.columns).filter((column) => result.columns.includes(column));
    this.controls.replaceChildren(...this.createControls(result));
    this.notes.replaceChildren(...this.createNotes(result));
    this.body = createElement("tbody");
    const headers = this.shownColumns.map((column) => this.createHeader(column));
    this.table.replaceChildren(createElement("thead", {}, createElement("tr", {}, headers)), this.body);
    this.appendRows(result);
    [...this.element.querySelectorAll("[data-key]")]
      .find(({ dataset }) => dataset.key === focusedKey)
      ?.focus();
    return result;
  }

  // A null value in `changes` removes that filter or the sort.
  updateState(changes) {
    if (this.signal.aborted) return;
    replaceParams(updateParams(changes));
    this.loadRows().catch((error) => this.showError(error));
  }

  appendPage() {
    this.fetchPage(this.body.children.length).then(
      (result) => this.appendRows(result),
      (error) => this.showError(error),
    );
  }

  fetchPage(offset) {
    const facets = this.facets.map((column) => ["facet", column]);
    const query = [...this.query, ...getGridParams(), ...facets, ["offset", offset], ["limit", PAGE_SIZE]];
    return fetchJson("answer", query, AbortSignal.any([this.signal, this.renewSignal()]));
  }

  appendRows({ rows, links, count }) {
    const createRow = (row, index) =>
      createElement(
        "tr",
        {},
        this.shownColumns.map((column) => renderCell(column, row, rows[index - 1], links)),
      );
    this.body.append(...rows.map(createRow));
    const remainingCount = count - this.body.children.length;
    this.moreButton.hidden = !remainingCount;
    this.moreButton.textContent = `Show more (${formatNumber(remainingCount)} left)`;
  }

  showError(error) {
    if (error.name !== "AbortError") this.notes.replaceChildren(createNote(error.message));
  }

  createFilterInput() {
    let timer;
    const oninput = ({ target }) => {
      clearTimeout(timer);
      timer = setTimeout(() => this.updateState({ filter: target.value.trim() || null }), FILTER_DELAY_MS);
    };
    const label = "Filter the rows";
    const value = getGridParams().get("filter");
    return createElement("input", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      value,
      oninput,
    });
  }

  createControls({ facets, count, total }) {
    const allRows = formatCount(total, "row");
    const countText = count === total ? allRows : `${formatNumber(count)} of ${allRows}`;
    const sort = [...getGridParams()].filter(([key]) => key === "sort");
    return [
      ...this.facets.map((column) => this.createFacet(column, facets[column])).filter(Boolean),
      createElement("span", { class: "count muted", role: "status" }, countText),
      createDownloadMenu([
        { title: `All ${allRows}`, note: "With every column", query: [...this.query, ...sort] },
        count < total && {
          title: `The ${formatCount(count, "filtered row")}`,
          query: [...this.query, ...getGridParams()],
        },
      ]),
    ];
  }

  createFacet(column, counts) {
    const key = `is.${column}`;
    const selectedValue = getGridParams().get(key);
    if (counts.length < 2 && !selectedValue) return null;
    const countByValue = new Map([...(selectedValue ? [[selectedValue, 0]] : []), ...counts]);
    const label = column.replaceAll("_", " ");
    const options = [...countByValue].map(([value, count]) => [value, `${value} (${formatNumber(count)})`]);
    const onchange = ({ target }) => this.updateState({ [key]: target.value || null });
    const attributes = { class: selectedValue && "active", "aria-label": label, "data-key": key, onchange };
    return createSelect(attributes, [["", `${label}: all`], ...options], selectedValue);
  }

  createHeader(column) {
    const order = { [column]: "ascending", [`-${column}`]: "descending" }[getGridParams().get("sort")];
    const onclick = () => this.updateState({ sort: order === "ascending" ? `-${column}` : column });
    const button = createElement(
      "button",
      { "data-key": `sort ${column}`, onclick },
      column.replaceAll("_", " "),
    );
    return createElement("th", { scope: "col", "aria-sort": order }, button);
  }

  createNotes({ notes, count, total }) {
    const createLine = (text) => createElement("div", {}, formatCodeSpans(text));
    let lines = notes.map(createLine);
    if (lines.length > MAX_VISIBLE_NOTES) {
      const summary = `${formatCount(lines.length, "note")} on what this answer assumes or may miss`;
      lines = [createElement("details", {}, createElement("summary", {}, summary), lines)];
    }
    if (total > 0 && !count) lines.push(createLine("No row passes these filters."));
    return lines.length ? [createElement("div", { class: "note" }, lines)] : [];
  }
}
