// A drawing, on a canvas, where a label cannot be anything but text. Of the sketches that Serai sends, it draws the
// finest that is whole and legible at the stage's size.

import cytoscape from './cytoscape.js';
import {arrange} from './boxes.js';
import {el} from './dom.js';
import {STYLE} from './graph-style.js';

const LEGIBLE_ZOOM = 0.75;
const LARGEST_ZOOM = 1.15;
const MARGIN = 12;
const STEP = 60;

/**
 * Makes a stage of an element that has a `.canvas` and a footer. Returns `show(graph, question, chosen)`: the reader's
 * pan and zoom last while the question does, and `chosen` is the id of a node to outline.
 */
export function createStage(stage, {onTap, onDraw}) {
  const canvas = stage.querySelector('.canvas');
  const cy = cytoscape({container: canvas, style: STYLE, minZoom: 0.15, maxZoom: 2.5, autoungrabify: true, autounselectify: true});
  let now = {answer: '', question: '', chosen: '', drawings: []};
  let drawn;
  let moved = false;

  function fit() {
    const zoomOf = ({width, height}) => Math.min((cy.width() - 2 * MARGIN) / width, (cy.height() - 2 * MARGIN) / height, LARGEST_ZOOM);
    const best = now.drawings.find((each) => zoomOf(each) >= LEGIBLE_ZOOM) ?? now.drawings.toSorted((one, other) => zoomOf(other) - zoomOf(one))[0];
    if (!best || !canvas.checkVisibility()) {
      return;
    }
    if (best !== drawn) {
      drawn = best;
      cy.elements().remove();
      cy.add(structuredClone(best.elements));
    }
    onDraw?.(best.sketch);
    const chosen = cy.elements().removeClass('chosen').getElementById(now.chosen);
    chosen.union(chosen.connectedEdges()).addClass('chosen');
    if (!moved) {
      cy.zoom(zoomOf(best));
      cy.center();
    }
  }

  function zoom(factor) {
    moved = true;
    cy.zoom({level: cy.zoom() * factor, renderedPosition: {x: cy.width() / 2, y: cy.height() / 2}});
  }

  function pan(x, y) {
    moved = true;
    cy.panBy({x: x * STEP, y: y * STEP});
  }

  const keys = {
    ArrowLeft: () => pan(1, 0),
    ArrowRight: () => pan(-1, 0),
    ArrowUp: () => pan(0, 1),
    ArrowDown: () => pan(0, -1),
    '-': () => zoom(0.8),
    '+': () => zoom(1.25),
    0: () => {
      moved = false;
      fit();
    },
  };
  canvas.addEventListener('keydown', (event) => {
    if (keys[event.key] && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      keys[event.key]();
    }
  });
  for (const [key, text, title] of [['-', '−', 'Zoom out'], ['+', '+', 'Zoom in'], ['0', 'Fit', 'Fit']]) {
    const button = el('button', {title: `${title} (${key})`, 'aria-label': title}, text);
    button.addEventListener('click', keys[key]);
    stage.querySelector('.zoom').append(button);
  }
  cy.on('tap', 'node[node]', ({target}) => onTap(target.data('node')));
  cy.on('mouseover mouseout', 'node[node]', ({type}) => canvas.classList.toggle('pointing', type === 'mouseover'));
  cy.on('dragpan scrollzoom pinchzoom', () => (moved = true));
  cy.on('resize', fit);

  return (graph, question, chosen = '') => {
    const answer = JSON.stringify(graph);
    const drawings = answer === now.answer ? now.drawings : [graph, ...graph.coarser].flatMap(arrange);
    moved &&= question === now.question;
    now = {answer, question, chosen, drawings};
    cy.resize();
  };
}
