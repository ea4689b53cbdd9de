// Which rules apply on each path, from which policy, and which lost and why.

import {el} from './dom.js';
import {linkToObject} from './place.js';
import {firstOf, parse, qualified} from './words.js';

export function effectivePolicy({paths, totalPaths, listeners, notes, nearMisses}) {
  const alike = Map.groupBy(paths, (path) => JSON.stringify([path.policies, path.protection, path.caveats]));
  return [
    paths.length > 0 && el('h3', 'Effective policy ', el('span.faint', firstOf(paths.length, totalPaths, 'path'))),
    [...alike.values()].map(outcome),
    listeners.length > 0 && [el('h3', 'mTLS'), listeners.map(mutualTls)],
    nearMisses.length > 0 && [el('h3', 'Near misses'), nearMisses.map((miss) => el('p', miss))],
    notes.length > 0 && [el('h3', 'Notes'), notes.map((note) => el('p', note))],
  ];
}

function outcome(paths) {
  const {policies, protection, caveats} = paths[0];
  const unguarded = !caveats.length && Object.values(protection).every(({state}) => state === 'off');
  return el(
    'div.card',
    paths.map(({nodes}) => el('p.path', way(nodes))),
    policies.map(effective),
    unguarded && !policies.length ? el('p.faint', 'No policy applies.') : [el('h4', 'Protection'), Object.entries(protection).map(verdict)],
    caveats.map((caveat) => el('p.note.warning', caveat)),
  );
}

// A section's name repeats its object's.
function way(nodes) {
  return nodes
    .filter((node, i) => !nodes[i + 1]?.startsWith(`${node}#`) && !node.startsWith('gatewayclass.'))
    .map((node) => qualified(parse(node)))
    .join(' › ');
}

function effective({kind, merged, rules, shadowed, caveats}) {
  return [
    el('h4', kind, !merged && el('span.faint', ' not merged; in order of precedence')),
    rules.map(({key, value, from}) => el('p.rule', el('b', key), source(from), el('code', JSON.stringify(value)))),
    shadowed.map(({key, from, because}) => el('p.rule.lost', el('s', key), source(from), el('span.faint', `Loses because ${because}.`))),
    caveats.map((caveat) => el('p.note.warning', `No effect here: ${caveat}`)),
  ];
}

function verdict([name, {state, from}]) {
  return el(state === 'off' ? 'p.faint' : 'p', `${name} `, el('b', state), from.map(source));
}

function mutualTls({listener, mTLS, from}) {
  return el('p', `${qualified(parse(listener))} `, el('b', mTLS ? 'on' : 'off'), from ? source(from) : ', as no accepted policy sets it');
}

function source(locator) {
  return [' from ', el('a', {href: linkToObject(locator)}, qualified(parse(locator)))];
}
