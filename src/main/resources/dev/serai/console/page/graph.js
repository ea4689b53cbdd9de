// The drawing, on a canvas, where a label cannot be anything but text.

import cytoscape from './cytoscape.js';
import {byId, fill} from './dom.js';
import {FONT, STYLE} from './graph-style.js';
import {layOut} from './layout.js';
import {go} from './place.js';
import {counted, number, qualified} from './words.js';

const LONGEST_LINE = 28;
const LEGIBLE_ZOOM = 0.65;
const SIGNS = {error: '✖ ', warning: '▲ ', '': ''};

const ruler = document.createElement('canvas').getContext('2d');
ruler.font = `${FONT.size}px ${FONT.family}`;

const cy = cytoscape({container: byId('graph'), style: STYLE, minZoom: 0.15, maxZoom: 2.5, autoungrabify: true, autounselectify: true});
let shown = '';
let moved = false;
let asked = '';

cy.on('tap', 'node', ({target}) => {
  const {object, kindLocator, namespace} = target.data('node');
  go(object ? {object} : {kind: kindLocator, ...(namespace === '*' ? {} : {namespace}), object: '', around: ''});
});
cy.on('mouseover mouseout', 'node', ({type}) => byId('graph').classList.toggle('pointing', type === 'mouseover'));
cy.on('dragpan scrollzoom pinchzoom', () => (moved = true));
cy.on('resize', () => moved || fit());
byId('fit').addEventListener('click', () => {
  moved = true;
  fit(0);
});
byId('zoom-in').addEventListener('click', () => zoom(1.25));
byId('zoom-out').addEventListener('click', () => zoom(0.8));

export function showGraph(graph, {q, namespace, kind, around, object}, {leading}) {
  const question = JSON.stringify([q, namespace, kind, around]);
  moved &&= question === asked;
  asked = question;
  const answer = JSON.stringify(graph);
  if (answer !== shown) {
    shown = answer;
    draw(graph);
  }
  if (!moved) {
    fit();
  }
  cy.elements().removeClass('chosen');
  const chosen = cy.getElementById(object);
  chosen.union(chosen.connectedEdges()).addClass('chosen');
  const folded = graph.nodes.some((node) => !node.object);
  fill(byId('extent'), graph.available && counted(graph.objects, 'object'), folded && ', folded. Click a group, filter, or pick from the list.');
  byId('no-graph').hidden = graph.nodes.length > 0;
  fill(byId('no-graph'), graph.available ? 'Nothing to draw here.' : whyNone(leading));
}

function whyNone(leading) {
  return leading ? 'There is no graph: the topology job is off, or has not built one yet.' : 'Only the leader builds the graph.';
}

function draw({nodes, edges}) {
  const boxes = nodes.map(box);
  const centres = layOut(boxes, edges);
  cy.batch(() => {
    cy.elements().remove();
    cy.add(boxes.map((data) => {
      const {x, y, width} = centres.get(data.id);
      return {data: {...data, width}, position: {x, y}, classes: classes(data.node)};
    }));
    cy.add(edges.map(({from, to, policy}) => ({data: {source: from, target: to}, classes: policy ? ['policy'] : []})));
  });
}

function box(node) {
  const lines = label(node).map(shorten);
  const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + (node.object ? 16 : 24);
  return {id: node.id, kind: node.kind, node, label: lines.join('\n'), width, height: 16 * lines.length + (node.object ? 10 : 16)};
}

function label(node) {
  if (node.section !== null) {
    return [`#${node.section}`];
  }
  if (node.object) {
    return [SIGNS[node.severity] + node.kind, qualified(node)];
  }
  const where = ['*', ''].includes(node.namespace) ? [] : [`in ${node.namespace}`];
  const marked = node.marked ? [`${SIGNS[node.severity]}${number(node.marked)} with findings`] : [];
  return [`${number(node.size)} × ${node.kind}`, ...where, ...marked];
}

// Generated names differ at their ends.
function shorten(line) {
  const letters = [...line.replace(/\p{Cc}/gu, ' ')];
  return (letters.length > LONGEST_LINE ? [...letters.slice(0, LONGEST_LINE - 11), '…', ...letters.slice(-10)] : letters).join('');
}

function classes({role, section, object, severity, wanted}) {
  return [role, section !== null && 'section', !object && 'group', severity, !wanted && 'context'].filter(Boolean);
}

// Unless all of it is asked for, a tall graph runs off the stage rather than shrink beyond reading.
function fit(leastZoom = LEGIBLE_ZOOM) {
  cy.fit(undefined, 20);
  cy.zoom(Math.max(leastZoom, Math.min(cy.zoom(), 1.15)));
  cy.center();
}

function zoom(factor) {
  moved = true;
  cy.zoom({level: cy.zoom() * factor, renderedPosition: {x: cy.width() / 2, y: cy.height() / 2}});
}
