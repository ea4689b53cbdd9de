// Turns a sketch into Cytoscape's elements, each with its label and its place.

import {FONT} from './graph-style.js';
import {layOut} from './layout.js';
import {counted, number, qualified} from './words.js';

const LONGEST_LINE = 28;
const SIGNS = {error: '✖ ', warning: '▲ ', '': ''};
const TRAY = {least: 7, gap: 8};

const ruler = document.createElement('canvas').getContext('2d');
ruler.font = `${FONT.size}px ${FONT.family}`;

/** The sketch from left to right, and from top to bottom: each as `{sketch, elements, width, height}`. */
export function arrange(sketch) {
  return [false, true].map((down) => {
    const {boxes, edges} = gather(sketch.nodes.map(box), sketch.edges, down);
    const turned = (each) => (down ? {...each, x: each.y, y: each.x, width: each.height, height: each.width} : each);
    const centres = layOut(boxes.map(turned), edges, down);
    const placed = boxes.map((each) => turned({...turned(each), ...centres.get(each.id)}));
    const span = (centre, size) => Math.max(1, ...placed.map((each) => each[centre] + each[size] / 2)) - Math.min(0, ...placed.map((each) => each[centre] - each[size] / 2));
    const elements = [...placed.flatMap((each) => [each, ...tiles(each)]).map(nodeElement), ...edges.map((edge) => edgeElement(edge, down))];
    return {sketch, elements, width: span('x', 'width'), height: span('y', 'height')};
  });
}

// Many boxes with the same parents and no children would make one long column. They go on a tray, which takes their edges.
function gather(boxes, edges, down) {
  const parents = ({id}) => JSON.stringify(edges.filter(({to}) => to === id).map(({from}) => from).sort());
  const leaves = boxes.filter(({id}) => !edges.some(({from}) => from === id));
  const crowds = [...Map.groupBy(leaves, parents).values()].filter((crowd) => crowd.length >= TRAY.least);
  const trays = crowds.map((crowd, index) => tray(crowd, `tray-${index}`, down));
  const trayOf = (id) => trays.find(({crowd}) => crowd.some((each) => each.id === id));
  return {
    boxes: [...boxes.filter(({id}) => !trayOf(id)), ...trays],
    edges: edges.filter(({to}) => (trayOf(to)?.crowd[0].id ?? to) === to).map((edge) => ({...edge, to: trayOf(edge.to)?.id ?? edge.to})),
  };
}

function tray(crowd, id, down) {
  const [width, height] = ['width', 'height'].map((size) => Math.max(...crowd.map((each) => each[size])) + TRAY.gap);
  const columns = Math.max(2, Math.round(Math.sqrt((crowd.length * height * (down ? 1.8 : 1)) / width)));
  const rows = Math.ceil(crowd.length / columns);
  return {id, kind: id, crowd, columns, cell: {width, height}, label: '', width: columns * width + TRAY.gap, height: rows * height + TRAY.gap};
}

function tiles({crowd = [], columns, cell, x, y, width, height}) {
  return crowd.map((each, index) => ({
    ...each,
    width: cell.width - TRAY.gap,
    height: cell.height - TRAY.gap,
    x: x - (width - TRAY.gap) / 2 + ((index % columns) + 0.5) * cell.width,
    y: y - (height - TRAY.gap) / 2 + (Math.floor(index / columns) + 0.5) * cell.height,
  }));
}

function box(node) {
  const lines = label(node).map(shorten);
  const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + (node.object ? 16 : 22);
  return {id: node.id, kind: node.kind, node, label: lines.join('\n'), width, height: 16 * lines.length + (node.object ? 10 : 14)};
}

function label(node) {
  if (node.section !== null) {
    return [`#${node.section}`];
  }
  if (node.object) {
    return [SIGNS[node.severity] + node.kind, qualified(node), ...(node.light === 'UNSURE' ? ['may not count'] : [])];
  }
  const marked = node.marked ? [`${SIGNS[node.severity]}${number(node.marked)} with findings`] : [];
  if (!node.kindLocator) {
    return [node.namespace, counted(node.size, 'object'), ...marked];
  }
  const where = ['*', ''].includes(node.namespace) ? [] : [`in ${node.namespace}`];
  return [`${number(node.size)} × ${node.kind}`, ...where, ...marked];
}

// Generated names differ at their ends.
function shorten(line) {
  const letters = [...line.replace(/\p{Cc}/gu, ' ')];
  return (letters.length > LONGEST_LINE ? [...letters.slice(0, LONGEST_LINE - 11), '…', ...letters.slice(-10)] : letters).join('');
}

function nodeElement({id, node, label: text, x, y, width, height}) {
  return {data: {id, label: text, width, height, ...(node && {node})}, position: {x, y}, classes: node ? classes(node) : ['tray']};
}

function classes({role, section, object, severity, wanted, light}) {
  return [role, section !== null && 'section', !object && 'group', severity, !wanted && 'context', light.toLowerCase()].filter(Boolean);
}

function edgeElement({from, to, policy, light}, down) {
  return {data: {source: from, target: to, policy}, classes: [down && 'down', light.toLowerCase()].filter(Boolean)};
}
