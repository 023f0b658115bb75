// The edges: table edges between nodes, and the field edges of the highlighted field's lineage.

import { formatCount, createSvgElement } from "./dom.js";
import { COLUMN_GAP } from "./layout.js";

const ARROW_LENGTH = 7;
const BUNDLE_WIDTH = 20;
const BACK_EDGE_OFFSET = 12; // separates the two directions of a cycle

export function createEdgeLayer(nodes, tableEdges, fieldEdges, layout) {
  const fieldEdgesByPair = new Map();
  for (const edge of fieldEdges) {
    const pair = `${edge.from} ${edge.to}`;
    if (!fieldEdgesByPair.has(pair)) fieldEdgesByPair.set(pair, []);
    fieldEdgesByPair.get(pair).push(edge);
  }
  const plainEdges = tableEdges.filter(
    ({ from, to }) => from !== to && !fieldEdgesByPair.has(`${from} ${to}`),
  );
  const isHiddenSelfLoop = (edge) => edge.from === edge.to && (!edge.source || edge.source === edge.target);
  const edges = [
    ...plainEdges.map((edge) => ({ ...edge, element: createTableEdgeElement(edge) })),
    ...[...fieldEdgesByPair.values()].flatMap(bundleFieldEdges).filter((edge) => !isHiddenSelfLoop(edge)),
  ];
  const findIncidentEdges = (nodeIndex) =>
    edges.filter((edge) => edge.from === nodeIndex || edge.to === nodeIndex);
  const routeEdge = (edge) => edge.element.setAttribute("d", buildPath(edge, nodes, layout));
  edges.forEach(routeEdge);
  const { width, height } = layout;
  return {
    element: createSvgElement(
      "svg",
      { class: "lines", width, height },
      createArrowMarkers(),
      edges.map((edge) => edge.element),
    ),
    rerouteEdges: (nodeIndex) => findIncidentEdges(nodeIndex).forEach(routeEdge),
    // Highlights the edges of one node, or of its `field`. Without `nodeIndex`, clears the highlight.
    highlightEdges(nodeIndex, field) {
      for (const { from, to, source, target, element } of edges) {
        const isHighlighted =
          (from === nodeIndex && (!field || source === field)) ||
          (to === nodeIndex && (!field || target === field));
        element.classList.toggle("near", isHighlighted);
      }
    },
  };
}

// Field edges between the same two nodes share a route, each at its own offset.
function bundleFieldEdges(fieldEdges) {
  const gap = Math.min(5, BUNDLE_WIDTH / fieldEdges.length);
  return fieldEdges.map((edge, index) => ({
    ...edge,
    bundleOffset: (index - (fieldEdges.length - 1) / 2) * gap,
    element: createSvgElement("path", { class: ["thread", edge.role] }),
  }));
}

function createTableEdgeElement({ count, interfaces }) {
  const title = [count > 1 && formatCount(count, "link"), ...interfaces].filter(Boolean).join("\n");
  const style = { strokeWidth: 1.4 + Math.log10(count || 1) };
  return createSvgElement("path", { class: "wire", style }, createSvgElement("title", {}, title));
}

function createArrowMarkers() {
  const markerAttributes = { viewBox: "0 0 8 8", refY: 4, markerWidth: 8, markerHeight: 8, refX: 1 };
  const markers = ["wire", "near", "value", "condition"].map((kind) =>
    createSvgElement(
      "marker",
      { ...markerAttributes, id: `to-${kind}`, markerUnits: "userSpaceOnUse", orient: "auto" },
      createSvgElement("path", { d: "M0 0L8 4L0 8z" }),
    ),
  );
  return createSvgElement("defs", {}, markers);
}

function buildPath(edge, nodes, layout) {
  const { nodeWidth, getColumnX } = layout;
  const [from, to] = [nodes[edge.from], nodes[edge.to]];
  const [startY, endY] = [getEndpointY(from, edge.source), getEndpointY(to, edge.target)];
  if (from.column === to.column) {
    const x = from.x + nodeWidth;
    return `M${x} ${startY}C${x + 36} ${startY} ${x + 36} ${endY} ${x + ARROW_LENGTH} ${endY}`;
  }
  const isForward = from.column < to.column;
  const [direction, entryOffset, exitOffset] = isForward ? [1, 0, nodeWidth] : [-1, nodeWidth, 0];
  const getEndpointOffset = (field) => (isForward || field ? 0 : BACK_EDGE_OFFSET);
  const waypointYs = isForward ? layout.getWaypointYs(edge) : layout.getWaypointYs(edge).reverse();
  let [x, y] = [from.x + exitOffset, startY + getEndpointOffset(edge.source)];
  let path = `M${x} ${y}`;
  const appendCurve = (nextX, nextY) => {
    const controlOffset = direction * COLUMN_GAP * 0.55;
    path += `C${x + controlOffset} ${y} ${nextX - controlOffset} ${nextY} ${nextX} ${nextY}`;
  };
  waypointYs.forEach((waypointY, index) => {
    const offsetY = waypointY + (edge.bundleOffset ?? 0);
    const left = getColumnX(from.column + direction * (index + 1));
    appendCurve(left + entryOffset, offsetY);
    [x, y] = [left + exitOffset, offsetY];
    path += `H${x}`;
  });
  appendCurve(to.x + entryOffset - direction * ARROW_LENGTH, endY + getEndpointOffset(edge.target));
  return path;
}

function getEndpointY(node, field) {
  return node.y + (field && node.rowList ? node.rowList.getRowY(field) : node.headerHeight / 2);
}
