// Writes the queries that find the source rows of chosen rows. They are shown, never run.

import { createElement } from "../../../diagram/static/dom.js";
import { fetchJson, saveBlob } from "../api.js";
import { getParams, navigateTo } from "../url-state.js";
import { createMutedText, createNote, createObjectLink } from "../widgets.js";

const PRECISION_CLASSES = { exact: "good", superset: "late", none: "bad" };

export async function showRowTrace(container, object, signal) {
  const { where = "", depth = "", dialect = "" } = Object.fromEntries(getParams());
  container.append(
    createMutedText(
      "Give a condition that selects rows of this table. Headwater writes a query for each table upstream, which finds the rows that they came from. It runs none of them.",
    ),
    createForm(object, { where, depth, dialect }),
  );
  if (!where) return;
  const query = {
    table: object.table,
    field: object.type === "field" ? object.name : "",
    where,
    depth,
    dialect,
  };
  try {
    const { steps, script } = await fetchJson("row-trace", query, signal);
    container.append(createScriptActions(script), ...steps.map(renderStep));
  } catch (error) {
    if (signal.aborted) throw error;
    container.append(createNote(error.message)); // the form stays, so that the condition can be corrected
  }
}

function createForm({ id, type }, { where, depth, dialect }) {
  const onsubmit = (event) => {
    event.preventDefault();
    const values = [...new FormData(event.target)].filter(([, value]) => value.trim());
    navigateTo([[type, id], ["tab", "rows"], ...values]);
  };
  const createInput = (label, attributes) =>
    createElement(
      "label",
      { class: attributes.required && "wide" },
      label,
      createElement("input", { id: attributes.name, ...attributes }),
    );
  return createElement(
    "form",
    { class: "filters", onsubmit },
    createInput("Where", { name: "where", value: where, required: true, placeholder: "order_id = 4711" }),
    createInput("Depth", { name: "depth", value: depth, type: "number", min: 0, placeholder: "all" }),
    createInput("Dialect", { name: "dialect", value: dialect, size: 9, placeholder: "oracle" }),
    createElement("button", { class: "plain", id: "apply" }, "Write the queries"),
  );
}

function createScriptActions(script) {
  const copyScript = ({ target }) =>
    navigator.clipboard.writeText(script).then(
      () => (target.textContent = "Copied"),
      () => (target.textContent = "The browser refused to copy"),
    );
  return createElement(
    "div",
    { class: "filters" },
    createElement(
      "span",
      { class: "count muted" },
      "exact: these rows contributed. superset: they include all that did. none: there is no query. That holds while the sources are as they were when the rows were loaded.",
    ),
    createElement("button", { class: "plain", onclick: copyScript }, "Copy the script"),
    createElement(
      "button",
      { class: "plain", onclick: () => saveBlob(new Blob([script]), "trace-rows.sql") },
      "Save the script",
    ),
  );
}

function renderStep({ distance, table, interface: readers, precision, reason, sql }) {
  return createElement(
    "section",
    { class: "trace-step" },
    createElement(
      "div",
      { class: "line" },
      createElement("span", { class: ["badge", PRECISION_CLASSES[precision]] }, precision),
      createElement("strong", {}, createObjectLink("table", table)),
      createMutedText(`distance ${distance}`, readers && `read by ${readers.replaceAll("\n", ", ")}`),
    ),
    reason && createMutedText(reason),
    sql && createElement("pre", { tabindex: 0 }, createElement("code", {}, sql)),
  );
}
