// The pages for a name that fits no present object, or several.

import { createElement } from "../../../diagram/static/dom.js";
import { Grid } from "../grid.js";
import { buildHref, updateParams } from "../url-state.js";
import {
  createCellLink,
  createEntry,
  createExpandableList,
  createMutedText,
  createNote,
  formatNumber,
  formatTimestamp,
} from "../widgets.js";

const INITIAL_CANDIDATE_COUNT = 30;

export async function showRemoval(container, { removal, links }, signal) {
  const { id, what, change, version, at, subject } = removal;
  const grid = new Grid({ question: "own-history", argument: id }, {}, signal);
  container.append(
    createElement("h1", {}, id),
    createNote(
      `This ${what.toLowerCase()} was ${change} in version ${version}, of ${formatTimestamp(at)} UTC.`,
      change === "renamed" && [" It became ", createCellLink(links, "subject", subject), "."],
    ),
    createElement("h2", {}, "History"),
    grid.element,
  );
  await grid.loadRows();
}

export function showCandidates(container, { name, candidates }, type) {
  const renderCandidate = ({ id, kind }) =>
    createEntry(
      createElement("a", { href: buildHref(updateParams({ [type]: id })) }, id),
      createMutedText(kind),
    );
  container.append(
    createElement("h1", {}, `${formatNumber(candidates.length)} objects fit ${name}`),
    ...createExpandableList(candidates, renderCandidate, INITIAL_CANDIDATE_COUNT),
  );
}
