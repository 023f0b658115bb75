// How the panel shows the rows of each question.

import { createElement, formatCount, insertWordBreaks } from "../../diagram/static/dom.js";
import { markRepeatedConditions, renderCalculationRow } from "./calculation.js";
import { createSeverityBar } from "./impact-summary.js";
import {
  createCellLink,
  createEntry,
  createLabeledRow,
  createLink,
  createMutedText,
  createObjectLink,
  formatNumber,
  formatTimestamp,
} from "./widgets.js";

const EXCLUDED_PROPERTIES = ["field", "feeds", "findings"];
const WARNING_BY_HIDES = {
  tables: "Links between tables may be missing",
  fields: "Links between fields may be missing",
};

// Each section has a `question` and `renderRow`. `getFilter` returns a column and the values that the server
// filters it by, `selectRows` filters and sorts the result, and `initialCount` rows are shown at first.
// A section that is no list of rows has a `path` and `renderResult` instead.
export const IMPACT = {
  question: "impact",
  path: "impact-summary",
  renderResult: (summary, table) =>
    summary.count > 0 &&
    createElement(
      "div",
      { class: "impact-preview" },
      createLink({ table, tab: "impact" }, `If it is empty: ${formatCount(summary.count, "table")} affected`),
      createSeverityBar(summary),
      createMutedText(
        ...summary.severities.map(({ name, count }) => `${formatNumber(count)} ${name}`),
        summary.reports.length > 0 && formatCount(summary.reports.length, "report"),
      ),
    ),
};

export const ANNOTATIONS = {
  question: "describe",
  selectRows: (rows, name) =>
    rows.filter((row) => row.object === name && !EXCLUDED_PROPERTIES.includes(row.about)),
  renderRow: ({ about, value, note }) =>
    createLabeledRow(
      about,
      createElement(
        "div",
        {},
        about === "filled by" ? createObjectLink("job", value) : insertWordBreaks(String(value)),
        note && createElement("small", {}, note),
      ),
    ),
  initialCount: 14,
};

export const INFERENCES = { question: "inferences", renderRow: ANNOTATIONS.renderRow };

export const FIELD_ANNOTATIONS = {
  ...ANNOTATIONS,
  selectRows: (rows, name) =>
    ANNOTATIONS.selectRows(rows, name).filter((row) => !["filled by", "kind"].includes(row.about)),
};

export const CALCULATION = {
  question: "flow",
  title: "How it is calculated",
  selectRows: (rows) => [
    ...markRepeatedConditions(rows.filter((row) => row.interface)),
    ...rows.filter((row) => !row.interface),
  ],
  renderRow: renderCalculationRow,
  initialCount: 12,
};

export const USES = {
  question: "trail",
  title: "Where it is used",
  emptyText: "Nothing is known to use it.",
  getFilter: (name) => ["source", name],
  selectRows: (rows) => rows.filter((row) => row.direction === "downstream"),
  renderRow: (row, links) =>
    createEntry(
      createCellLink(links, "target", row.target),
      createMutedText(
        row.used_as === "value" ? "Takes its value" : `In a ${row.used_as}`,
        row.interface && createCellLink(links, "interface", row.interface),
      ),
      createElement("code", {}, row.expression),
    ),
};

export const RUNS = {
  question: "runs",
  title: "Runs",
  emptyText: "No run is recorded.",
  renderRow: (row) =>
    createEntry(
      [createStatusBadge(row.status), formatTimestamp(row.started)],
      createMutedText(
        createObjectLink("job", row.id, row.job),
        row.seconds != null && formatDuration(row.seconds),
        row.rows != null && formatCount(row.rows, "row"),
      ),
      row.message && createElement("code", {}, row.message),
    ),
};

export const LATE_SOURCES = {
  question: "freshness",
  title: "Failed or stale loads",
  getFilter: () => ["state", "failed", "stale"],
  renderRow: (row) =>
    createEntry(
      [createStatusBadge(row.state), createObjectLink("table", row.object)],
      createMutedText(row.job && createObjectLink("job", row.job), row.why),
    ),
};

export const HISTORY = {
  question: "own-history",
  title: "History",
  emptyText: "No change to it is recorded.",
  renderRow: (row, links) =>
    createEntry(
      [
        createElement("strong", {}, `${row.what} ${row.change}`),
        createMutedText(`version ${row.version}`, formatTimestamp(row.at)),
      ],
      createMutedText(
        createCellLink(links, "subject", row.subject),
        row.detail,
        row.bearing === "indirect" && "not a source of its value",
      ),
      row.before && createLabeledRow("before", createElement("code", {}, row.before)),
      row.after && createLabeledRow("after", createElement("code", {}, row.after)),
    ),
};

export const UPSTREAM_HISTORY = {
  ...HISTORY,
  question: "upstream-history",
  title: "Changes upstream",
  emptyText: "None is recorded.",
  selectRows: (rows) => rows.toSorted((a, b) => a.bearing.localeCompare(b.bearing)),
};

export const FINDINGS = {
  question: "findings",
  title: "Findings",
  emptyText: "None.",
  selectRows: interleaveByKind,
  initialCount: 3,
  renderRow: (row) =>
    createElement(
      "div",
      { class: "note" },
      createElement("strong", {}, row.kind, row.job && [" in ", createObjectLink("job", row.job)]),
      createElement("div", {}, row.message),
      createMutedText(WARNING_BY_HIDES[row.hides], row.remedy),
      row.rankInKind === 1 &&
        row.kindCount > 1 &&
        createMutedText(`The first of ${formatCount(row.kindCount, "finding")} of this kind`),
    ),
};

export const TABLELESS_FINDINGS = {
  ...FINDINGS,
  question: "tableless-findings",
  title: "",
  initialCount: 20,
};

export const JOB_FINDINGS = { ...FINDINGS, question: "job-findings" };

export const JOB_PROPERTIES = {
  question: "job-properties",
  renderRow: ANNOTATIONS.renderRow,
  initialCount: 14,
};

export const RELATED_JOBS = {
  question: "related-jobs",
  title: "Related jobs",
  initialCount: 8,
  selectRows: removeRepeatedJobs,
  renderRow: ({ relation, id, job }) => createLabeledRow(relation, createObjectLink("job", id, job)),
};

// A step that calls a routine both runs and calls it, so each job is listed once for each direction.
function removeRepeatedJobs(rows) {
  const groups = Map.groupBy(rows, ({ relation, id }) => `${relation.endsWith(" by")} ${id}`);
  return [...groups.values()].map(([row]) => row);
}

// Sorts the first finding of each kind before the second of any, so that every kind appears early.
function interleaveByKind(rows) {
  const countByKind = new Map();
  const ranked = rows.map((row) => {
    const hidesNothing = row.hides === "nothing";
    const group = `${hidesNothing} ${row.kind}`;
    countByKind.set(group, (countByKind.get(group) ?? 0) + 1);
    return { ...row, group, hidesNothing, rankInKind: countByKind.get(group) };
  });
  return ranked
    .sort((a, b) => a.hidesNothing - b.hidesNothing || a.rankInKind - b.rankInKind)
    .map((row) => ({ ...row, kindCount: countByKind.get(row.group) }));
}

function createStatusBadge(text) {
  return createElement(
    "span",
    { class: ["badge", { succeeded: "good", failed: "bad", stale: "late" }[text]] },
    text,
  );
}

function formatDuration(seconds) {
  return seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
