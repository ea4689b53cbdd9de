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
    ...painted('object'),
  },
  'node.targetable': painted('targetable'),
  'node.policy': painted('policy'),
  'node.section': {'background-color': colour('paper')},
  'node.group': {'border-width': 4, 'border-style': 'double'},
  'node.warning': painted('warning'),
  'node.error': painted('error'),
  'node.context': {opacity: 0.55},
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
  'edge.policy': {'line-style': 'dashed', 'line-color': colour('policy'), 'target-arrow-color': colour('policy')},
  'edge.chosen': {width: 2, 'line-color': colour('ink'), 'target-arrow-color': colour('ink')},
}).map(([selector, style]) => ({selector, style}));
