// Positions the nodes. Their columns are given; dagre orders each column and routes the edges.

export const COLUMN_GAP = 52;
const MIN_NODE_WIDTH = 184;
const MAX_NODE_WIDTH = 280;
const LEFT_MARGIN = 40;
const TOP_MARGIN = 62;
const BOX_MARGIN = 20;

// Nodes are as wide as `availableWidth` allows, so that long names are readable.
export function computeNodeWidth(nodes, availableWidth) {
  const columnCount = Math.max(...nodes.map((node) => node.column)) + 1;
  const widthPerColumn = Math.floor((availableWidth - 2 * LEFT_MARGIN) / columnCount) - COLUMN_GAP;
  return Math.max(MIN_NODE_WIDTH, Math.min(widthPerColumn, MAX_NODE_WIDTH));
}

// Returns the box around `nodes`, with a margin.
export function computeBoundingBox(nodes, nodeWidth) {
  const x = Math.min(...nodes.map((node) => node.x)) - BOX_MARGIN;
  const y = Math.min(...nodes.map((node) => node.y)) - BOX_MARGIN;
  const right = Math.max(...nodes.map((node) => node.x + nodeWidth)) + BOX_MARGIN;
  const bottom = Math.max(...nodes.map((node) => node.y + node.height)) + BOX_MARGIN;
  return { x, y, width: right - x, height: bottom - y };
}

// Sets each node's `x` and `y`. `getWaypointYs` returns an edge's y in each column that it crosses.
export function computeLayout(nodes, edges, nodeWidth) {
  const getColumnX = (column) => LEFT_MARGIN + column * (nodeWidth + COLUMN_GAP);
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 26, edgesep: 14, ranksep: COLUMN_GAP, marginy: TOP_MARGIN });
  nodes.forEach((node, index) => graph.setNode(index, { width: nodeWidth, height: node.height }));
  for (const edge of edges.filter((edge) => nodes[edge.from].column !== nodes[edge.to].column)) {
    const [left, right] = orderEndpoints(edge);
    graph.setEdge(left, right, { minlen: nodes[right].column - nodes[left].column });
  }
  // Components are linked to one invisible node; otherwise each would start in the first column.
  const components = dagre.graphlib.alg.components(graph);
  for (const component of components.length > 1 ? components : []) {
    const leftmostIndex = component.reduce((bestIndex, index) =>
      nodes[index].column < nodes[bestIndex].column ? index : bestIndex,
    );
    graph.setNode("anchor", { width: 0, height: 0 });
    graph.setEdge("anchor", leftmostIndex, { minlen: nodes[leftmostIndex].column + 1 });
  }
  dagre.layout(graph);

  nodes.forEach((node, index) => {
    node.x = getColumnX(node.column);
    node.y = Math.round(graph.node(index).y - node.height / 2);
  });
  return {
    nodeWidth,
    getColumnX,
    width: Math.max(...nodes.map((node) => node.x)) + nodeWidth + LEFT_MARGIN,
    height: graph.graph().height,
    // dagre gives a point at each end, in each gap and in each column.
    getWaypointYs: (edge) =>
      graph
        .edge(...orderEndpoints(edge))
        .points.slice(1, -1)
        .filter((_, index) => index % 2)
        .map((point) => point.y),
  };

  function orderEndpoints({ from, to }) {
    return nodes[from].column < nodes[to].column ? [from, to] : [to, from];
  }
}
