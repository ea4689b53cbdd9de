// The graph of the Topology view.

import {byId, fill} from './dom.js';
import {pager} from './pager.js';
import {go, here} from './place.js';
import {createStage} from './stage.js';
import {counted} from './words.js';

let extent = '';
let outline = () => {};

const show = createStage(byId('stage'), {
  onTap: (node) => go(node.object ? {object: node.object, paths: ''} : opening(node, here())),
  onDraw: ({nodes, page}) => fill(byId('extent'), page ? pager(page, 'from') : [extent, folding(nodes)]),
});

addEventListener('hashchange', () => outline());

export function showGraph(graph, {q, namespace, kind, around, from}, overview) {
  extent = graph.available && counted(graph.objects, 'object');
  outline = () => show(graph, JSON.stringify([q, namespace, kind, around, from]), here().object);
  outline();
  byId('no-graph').hidden = graph.nodes.length > 0;
  fill(byId('no-graph'), graph.available ? 'Nothing in the graph matches.' : whyNone(overview));
}

/** The place that shows a group's members. The search does not find those of a group that is only context. */
export function opening({kindLocator, namespace, wanted}, place) {
  const kept = wanted && !place.around ? place : {q: '', namespace: '', kind: ''};
  const inside = {q: kept.q, kind: kindLocator || kept.kind, namespace: namespace === '*' ? kept.namespace : namespace};
  return {view: 'topology', ...inside, object: '', around: '', from: ''};
}

function folding(nodes) {
  if (nodes.some((node) => !node.object)) {
    return ', folded. Click a group to open it.';
  }
  const rulesHidden = nodes.some(({kind}) => kind.endsWith('Route')) && !nodes.some(({kind}) => kind.endsWith('Rule'));
  return rulesHidden && ', without their rules and ports';
}

export function whyNone({leading, caches}) {
  if (!leading) {
    return 'Only the leader builds the graph.';
  }
  return caches.length ? 'There is no graph, and Serai cannot read all that it needs.' : 'There is no graph: the topology job is off, or has not built one yet.';
}
