// The changes to an object, and then those upstream of it.

import { Grid } from "../grid.js";

const COLUMNS = ["version", "at", "bearing", "change", "what", "subject", "before", "after", "detail"];

export async function showHistory(container, { id }, signal) {
  const options = { facets: ["bearing", "version", "change", "what"], columns: COLUMNS };
  const grid = new Grid({ question: "history", argument: id }, options, signal);
  container.append(grid.element);
  await grid.loadRows();
}
