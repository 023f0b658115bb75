// A large impact as counts: a column for each distance, and in it a box for each severity.

import { createElement, formatCount, insertWordBreaks } from "../../diagram/static/dom.js";
import { buildHref } from "./url-state.js";
import { formatNumber } from "./widgets.js";

// `selectRows` is called with the severity and the distance of a box that is clicked.
export function createDistanceChart(distances, selectRows) {
  const createColumn = ({ distance, groups }) =>
    createElement(
      "div",
      {},
      createElement("h2", {}, distance ? `${formatCount(distance, "step")} away` : "At the start"),
      groups.map((group) => createBox(group, () => selectRows(group.severity, distance))),
    );
  return createElement(
    "section",
    { class: "distances", "aria-label": "Impact by distance" },
    distances.map(createColumn),
  );
}

function createBox({ severity, count, examples }, onclick) {
  const remainingCount = count - examples.length;
  return createElement(
    "div",
    { class: ["layer", `severity-${severity}`] },
    createElement(
      "button",
      { title: "List only these", onclick },
      createElement("b", {}, severity),
      createElement("strong", {}, formatNumber(count)),
    ),
    examples.map(({ type, id, name }) =>
      createElement("a", { href: buildHref({ [type]: id }), title: id }, insertWordBreaks(name)),
    ),
    remainingCount > 0 &&
      createElement("span", { class: "muted" }, `and ${formatNumber(remainingCount)} more`),
  );
}
