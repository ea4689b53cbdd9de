// How nodes and edges look. The colours are the page's own.

const page = getComputedStyle(document.documentElement);
const colour = (name) => page.getPropertyValue(`--${name}`);
const painted = (name) => ({'background-color': colour(`${name}-tint`), 'border-color': colour(name)});

export const FONT = {size: 13, family: 'sans-serif'};

export const STYLE = Object.entries({
  node: {
    shape: 'round-rectangle',
    width: 'data(width)',
    height: 'data(height)',
    label: 'data(label)',
    color: colour('ink'),
    'font-size': FONT.size,
    'font-family': FONT.family,
    'line-height': 1.25,
    'text-wrap': 'wrap',
    'text-valign': 'center',
    'border-width': 1,
    'z-index': 1,
    ...painted('object'),
  },
  'node.targetable': painted('targetable'),
  'node.policy': painted('policy'),
  'node.section': {'background-color': colour('paper')},
  'node.group': {'border-width': 4, 'border-style': 'double'},
  'node.warning': painted('warning'),
  'node.error': painted('error'),
  'node.tray': {'background-color': colour('paper'), 'border-color': colour('edge'), 'z-index': 0, events: 'no'},
  'node.context': {opacity: 0.55},
  'node.lit': {'border-width': 2.5},
  'node.lit.targetable': {color: colour('paper'), 'background-color': colour('accent'), 'border-color': colour('accent')},
  'node.unsure': {'border-width': 2, 'border-style': 'dotted', 'background-color': colour('paper')},
  'node.lost': {'border-width': 2, 'border-style': 'dashed', 'border-color': colour('warning')},
  'node.chosen': {'outline-width': 2.5, 'outline-offset': 2, 'outline-color': colour('ink'), opacity: 1},
  edge: {
    width: 1.2,
    'curve-style': 'straight',
    'source-endpoint': '50% 0',
    'target-endpoint': '-50% 0',
    'line-color': colour('edge'),
    'target-arrow-color': colour('edge'),
    'target-arrow-shape': 'triangle',
    'arrow-scale': 0.7,
  },
  'edge.down': {'source-endpoint': '0 50%', 'target-endpoint': '0 -50%'},
  'edge[?policy]': {'line-style': 'dashed', 'line-color': colour('policy'), 'target-arrow-color': colour('policy')},
  'edge.lit': {width: 2.5, 'z-index': 1},
  'edge.lit[!policy]': {'line-color': colour('accent'), 'target-arrow-color': colour('accent')},
  'edge.lost': {width: 1.8, 'line-style': 'dashed', 'line-color': colour('warning'), 'target-arrow-color': colour('warning')},
  'edge.chosen': {width: 2, 'line-color': colour('ink'), 'target-arrow-color': colour('ink')},
}).map(([selector, style]) => ({selector, style}));
