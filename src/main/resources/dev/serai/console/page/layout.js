// Places a graph in columns, left to right. Cytoscape's own layouts do not keep the hierarchy or tidy the edges.

const COLUMN_GAP = {across: 32, down: 26};
const ROW_GAP = {least: 12, most: 36};
const HEIGHT = 460;
const SWEEPS = 8;

/** Draws everything towards the middle, or parts that are not linked would drift apart. */
const GRAVITY = 0.85;

/**
 * Takes nodes as `{id, kind, width, height}` and edges as `{from, to}`. Returns `{x, y, width}` by id. `down` says that
 * the caller will turn the result on its side.
 */
export function layOut(nodes, edges, down) {
  const boxes = new Map(nodes.map((node) => [node.id, {...node, column: 0, y: 0, above: [], below: []}]));
  for (const {from, to} of edges) {
    boxes.get(from).below.push(boxes.get(to));
    boxes.get(to).above.push(boxes.get(from));
  }
  const all = [...boxes.values()];
  assignColumns(all);
  const columns = [...new Set(all.map((box) => box.column))]
    .sort((one, other) => one - other)
    .map((column) => all.filter((box) => box.column === column));
  const room = columns.map((column) => HEIGHT / column.length - column[0].height);
  const gap = Math.max(ROW_GAP.least, Math.min(ROW_GAP.most, ...room));
  columns.forEach((column) => settle(column, gap, () => []));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((column) => settle(column, gap, leaders));
    columns.toReversed().forEach((column) => settle(column, gap, (box) => [...box.above, ...box.below]));
  }
  const centres = new Map();
  let left = 0;
  for (const column of columns) {
    // One width for all but trays, so that no edge to the next column passes behind a box.
    const common = Math.max(...column.map((box) => (box.crowd ? 0 : box.width)));
    for (const box of column) {
      const width = box.crowd ? box.width : common;
      centres.set(box.id, {x: left + width / 2, y: box.y, width});
    }
    left += Math.max(...column.map((box) => box.width)) + COLUMN_GAP[down ? 'down' : 'across'];
  }
  return centres;
}

// Roots follow what they point at, and do not pull on it in turn: that would hold the first, arbitrary order.
function leaders(box) {
  const inner = box.above.filter((parent) => parent.above.length);
  return [inner, box.above, box.below].find((boxes) => boxes.length) ?? [];
}

// The longest way from a root. Rounds are counted, since folding can close a cycle.
function assignColumns(boxes) {
  for (let round = 0; round < 12; round++) {
    for (const box of boxes) {
      box.column = Math.max(box.column, ...box.above.map((parent) => parent.column + 1));
    }
  }
  // What hangs from nothing stands with its kind.
  for (const box of boxes.filter((each) => !each.above.length)) {
    const peer = boxes.find((other) => other.kind === box.kind && other.above.length);
    if (peer && peer.column > box.column) {
      shift(box, peer.column);
    }
  }
  // Any other root, such as a policy, stands just before what it points at.
  for (const box of boxes.filter((each) => !each.above.length && each.below.length)) {
    box.column = Math.min(...box.below.map((child) => child.column)) - 1;
  }
}

function shift(box, column) {
  if (box.column < column && column < 24) {
    box.column = column;
    box.below.forEach((child) => shift(child, column + 1));
  }
}

// Each box wants to be level with its neighbours. Boxes that would overlap move as a block, to their mean wish.
function settle(column, gap, neighbours) {
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  for (const box of column) {
    const near = neighbours(box);
    box.wish = GRAVITY * (near.length ? mean(near.map((other) => other.y)) : box.y);
  }
  column.sort((one, other) => one.wish - other.wish);
  const blocks = [];
  for (const box of column) {
    let block = {boxes: [box], tops: [box.wish - box.height / 2], height: box.height + gap};
    while (blocks.length && mean(blocks.at(-1).tops) + blocks.at(-1).height > mean(block.tops)) {
      const upper = blocks.pop();
      block = {
        boxes: [...upper.boxes, ...block.boxes],
        tops: [...upper.tops, ...block.tops.map((top) => top - upper.height)],
        height: upper.height + block.height,
      };
    }
    blocks.push(block);
  }
  for (const block of blocks) {
    let top = mean(block.tops);
    for (const box of block.boxes) {
      box.y = top + box.height / 2;
      top += box.height + gap;
    }
  }
}
