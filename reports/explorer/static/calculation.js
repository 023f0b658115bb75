// One step of a field's calculation, from a row of the question `flow`.

import { createElement } from "../../diagram/static/dom.js";
import { createCellLink, createLabeledRow, createMutedText, createObjectLink } from "./widgets.js";

const VERB_BY_KIND = { identity: "Copied", aggregation: "Aggregated", constant: "Set" };
const STEP_SEPARATOR = "\n  where ";
const LEAF_TEXT_BY_KIND = {
  source: "An original source",
  "not filled": "Its table is loaded, but nothing is known to fill this field",
};

export function renderCalculationRow(row, links) {
  return createElement(
    "div",
    { class: "entry step" },
    createObjectLink("field", row.field),
    row.interface ? renderStep(row, links) : createMutedText(LEAF_TEXT_BY_KIND[row.kind]),
  );
}

export function markRepeatedConditions(steps) {
  const seen = new Set();
  return steps.map((row) => {
    const key = JSON.stringify([row.interface, row.conditions]);
    const isRepeated = seen.has(key);
    seen.add(key);
    return { ...row, isRepeated };
  });
}

function renderStep(row, links) {
  const conditions = row.conditions
    .map((condition) => condition.split(/: (.*)/s))
    .map(([role, text]) => createLabeledRow(role, renderCondition(text)));
  return [
    createMutedText([
      `${VERB_BY_KIND[row.kind] ?? "Calculated"} by `,
      createCellLink(links, "interface", row.interface),
    ]),
    row.kind === "assumed" &&
      createElement(
        "div",
        { class: "note" },
        "Through code that is not fully known, so its sources are assumed.",
      ),
    row.kind === "inferred" &&
      createElement(
        "div",
        { class: "note" },
        "A source has no definition, so its fields are inferred from other code.",
      ),
    createElement("code", { class: "expression" }, indentSteps(row.expression ?? "No expression is known.")),
    row.sources.length > 0 &&
      createLabeledRow(
        "from",
        createElement(
          "div",
          {},
          row.sources.map((id) => createElement("div", {}, createObjectLink("field", id))),
        ),
      ),
    row.isRepeated && conditions.length > 0
      ? createElement(
          "details",
          {},
          createElement("summary", { class: "muted" }, "The same conditions as above"),
          conditions,
        )
      : conditions,
  ];
}

// The steps that define a condition's names can be many, so they open on request.
function renderCondition(text = "") {
  const [outer] = text.split(STEP_SEPARATOR);
  if (outer === text) return createElement("code", {}, text);
  return createElement(
    "details",
    {},
    createElement("summary", {}, createElement("code", {}, outer)),
    createElement("code", {}, indentSteps(text).slice(outer.length + 1)),
  );
}

// Indents the continuation lines of each step below its "where".
function indentSteps(expression = "") {
  const [outer, ...steps] = expression.split(STEP_SEPARATOR);
  return [outer, ...steps.map((step) => step.replaceAll("\n", "\n    "))].join(STEP_SEPARATOR);
}
