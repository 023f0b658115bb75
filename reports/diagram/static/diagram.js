// Renders the diagram specification that the Python package `reports.diagram` builds.

import { createNode } from "./node.js";
import { createElement } from "./dom.js";
import { COLUMN_GAP, computeBoundingBox, computeNodeWidth, computeLayout } from "./layout.js";
import { createEdgeLayer } from "./edges.js";
import { Viewport } from "./viewport.js";

// Lower bounds of the initial zoom; a diagram that does not fit at that zoom scrolls.
const MIN_TABLE_ZOOM = 0.72;
const MIN_GROUP_ZOOM = 0.66;
const MIN_OVERVIEW_ZOOM = 0.5;
const MIN_TRAIL_ZOOM = 0.55;

export class Diagram {
  constructor(container, actions) {
    container.classList.add("diagram");
    Object.assign(this, { actions, viewport: new Viewport(container), nodes: [], listStates: new Map() });
    this.legend = createElement("div", { class: "legend" });
    container.append(this.legend);
  }

  // The node of `anchorTableId` keeps its screen position. Without one, the diagram is fitted to the window.
  showSpec(spec, anchorTableId) {
    const anchorRect = this.findNodeContaining(anchorTableId)?.element.getBoundingClientRect();
    const isNewStart = spec.start !== this.startId;
    const focusedKey =
      this.viewport.canvas.contains(document.activeElement) && document.activeElement.dataset.key;
    if (!anchorRect && isNewStart) this.listStates.clear();
    this.startId = spec.start;
    this.renderSpec(spec);
    const anchorNode = anchorRect && this.findNodeContaining(anchorTableId);
    if (anchorNode) this.viewport.scrollToPoint(anchorNode, anchorRect);
    else this.fitToWindow();
    if (!anchorNode || isNewStart) this.revealTrail();
    const controls = [...this.viewport.canvas.querySelectorAll("[data-key]")];
    controls.find((control) => control.dataset.key === focusedKey)?.focus({ preventScroll: true });
  }

  selectNode(id) {
    for (const node of this.nodes) node.element.classList.toggle("selected", !node.group && node.id === id);
  }

  // Returns the node of the table `id`, or the group that it is in.
  findNodeContaining(id) {
    return this.nodes.find((node) => (node.group ? node.rows.some((row) => row.id === id) : node.id === id));
  }

  // Brings into view all highlighted nodes, else those up to the start, else the start and its direct sources.
  revealTrail() {
    const startNode = this.nodes.find((node) => node.start && node.lit);
    if (!startNode) return;
    const litNodes = this.nodes.filter((node) => node.lit);
    const directSources = this.fieldEdges
      .filter(({ to }) => this.nodes[to] === startNode)
      .map(({ from }) => this.nodes[from]);
    const candidates = [
      litNodes,
      litNodes.filter((node) => node.column <= startNode.column),
      [startNode, ...directSources],
    ];
    const boxes = candidates.map((nodes) => computeBoundingBox(nodes, this.nodeWidth));
    const fittingBox = boxes.find((box) => this.viewport.computeFittingZoom(box) >= MIN_TRAIL_ZOOM);
    this.viewport.revealBox(fittingBox ?? boxes.at(-1));
  }

  fitToWindow() {
    const startNode = this.nodes.find((node) => node.start);
    const hasGroups = this.nodes.some((node) => node.group);
    const minZoom = hasGroups ? MIN_GROUP_ZOOM : MIN_TABLE_ZOOM;
    if (startNode)
      this.viewport.fitToWindow(minZoom, {
        x: startNode.x + this.nodeWidth / 2,
        y: startNode.y + startNode.height / 2,
      });
    else this.viewport.fitToWindow(hasGroups ? MIN_GROUP_ZOOM : MIN_OVERVIEW_ZOOM, { x: 0, y: 0 });
  }

  renderSpec({ cards: nodes, wires: edges, threads: fieldEdges, bands, start: startId }) {
    const { canvas, backdrop } = this.viewport;
    Object.assign(this, { edgeLayer: null, fieldEdges });
    this.nodeWidth = computeNodeWidth(nodes, this.viewport.scrollContainer.offsetWidth);
    this.nodes = nodes.map((node, index) => this.buildNode(node, index, edges, startId));
    canvas.replaceChildren(...this.nodes.map((node) => node.element));
    // A trail dims the other tables, but not those of an impact.
    const hasTrail = nodes.some((node) => node.lit) && !nodes.some((node) => node.severity && !node.lit);
    canvas.className = hasTrail ? "sheet has-trail" : "sheet";
    backdrop.replaceChildren();
    this.legend.replaceChildren(...createLegendItems(nodes, fieldEdges));
    if (!nodes.length) return this.viewport.setSize({ width: 0, height: 0 });
    for (const node of this.nodes) {
      Object.assign(node, { height: node.element.offsetHeight, headerHeight: node.header.offsetHeight });
    }
    const layout = computeLayout(this.nodes, edges, this.nodeWidth);
    for (const { element, x, y, height } of this.nodes) {
      Object.assign(element.style, { left: `${x}px`, top: `${y}px`, height: `${height}px` });
    }
    for (const { rowList } of this.nodes) if (rowList) rowList.restoreState();
    this.edgeLayer = createEdgeLayer(this.nodes, edges, fieldEdges, layout);
    canvas.prepend(this.edgeLayer.element);
    if (bands.length > 1) backdrop.append(...bands.map((band) => createBand(band, layout)));
    this.viewport.setSize(layout);
  }

  // A group has no identity of its own, so its state is stored for each of its members.
  getListState(node) {
    const keys = node.group ? node.rows.map((row) => `member ${row.id}`) : [`table ${node.id}`];
    const listState = { ...this.listStates.get(keys[0]) };
    for (const key of keys) this.listStates.set(key, listState);
    return listState;
  }

  buildNode(node, index, edges, currentRowId) {
    const selfLoop = edges.find((edge) => edge.from === index && edge.to === index);
    const onScroll = () => this.edgeLayer?.rerouteEdges(index);
    const renderedNode = createNode(
      { ...node, selfLoop },
      { currentRowId, listState: this.getListState(node), actions: this.actions, onScroll },
    );
    renderedNode.element.style.width = `${this.nodeWidth}px`;
    renderedNode.element.onpointerover = ({ target }) =>
      this.edgeLayer?.highlightEdges(index, !node.group && target.closest(".row")?.value);
    renderedNode.element.onpointerleave = () => this.edgeLayer?.highlightEdges();
    return renderedNode;
  }
}

function createBand(
  { zones, first: firstColumn, last: lastColumn },
  { width: totalWidth, nodeWidth, getColumnX },
) {
  const margin = COLUMN_GAP / 2 - 4;
  const left = getColumnX(firstColumn) - margin;
  const width = getColumnX(lastColumn) + nodeWidth + margin - left;
  const style = { left: `${(100 * left) / totalWidth}%`, width: `${(100 * width) / totalWidth}%` };
  return createElement(
    "div",
    { class: "band", style },
    createElement("span", { title: zones.join(", ") }, zones.join(" · ")),
  );
}

function createLegendItems(nodes, fieldEdges) {
  const labels = { value: "The value flows", condition: "Decides rows or values" };
  const items = Object.entries(labels).filter(([role]) => fieldEdges.some((edge) => edge.role === role));
  if (nodes.some((node) => node.inferred)) items.push(["inferred", "Layers in italics are inferred"]);
  return items.map(([className, label]) => createElement("span", { class: className }, label));
}
