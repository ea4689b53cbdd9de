// Which rules apply on each path, from which policy, and which lost and why.

import {el} from './dom.js';
import {pager} from './pager.js';
import {linkToObject} from './place.js';
import {PROTECTIONS, stateTag} from './protections.js';
import {counted, number, parse, qualified} from './words.js';

export function effectivePolicy({paths, page, losses, statuses, listeners, notes, nearMisses}) {
  const alike = Map.groupBy(paths, (path) => JSON.stringify([path.policies, path.protection, path.caveats]));
  const lost = losses > 0 && `, ${number(losses)} with losses${losses < page.total ? ', which come first' : ''}`;
  return [
    el('h3', 'Effective policy ', page.total > 0 && el('span.faint', counted(page.total, 'path'), lost)),
    !page.total && el('p.faint', "It is on no path from a Gateway's listener."),
    pager(page, 'paths'),
    [...alike.values()].map((same) => outcome(same, statuses)),
    listeners.length > 0 && [el('h3', 'mTLS'), listeners.map(mutualTls)],
    nearMisses.length > 0 && [el('h3', 'Near misses'), nearMisses.map((miss) => el('p', miss))],
    notes.length > 0 && [el('h3', 'Notes'), notes.map((note) => el('p', note))],
  ];
}

function outcome(paths, statuses) {
  const {policies, protection, caveats} = paths[0];
  const unguarded = !caveats.length && Object.values(protection).every(({state}) => state === 'off');
  return el(
    'div.card',
    paths.map(({nodes}) => el('p.path', way(nodes))),
    policies.map((effective) => [heading(effective), winners(effective, statuses), losers(effective, statuses)]),
    unguarded && !policies.length ? el('p.faint', 'No policy applies.') : [el('h4', 'Protection'), verdicts(protection)],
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

export const heading = ({kind, merged}) => el('h4', kind, !merged && el('span.faint', ' not merged; in order of precedence'));

/** Of a kind that is not merged, only its own controller can tell whether a policy counts. */
export function winners({rules, caveats}, statuses) {
  return [
    rules.filter(({from}) => !statuses[from]?.refused).map(({key, value, from}) =>
      el('p.rule', el('b', key), ' from ', mention(from), el('code', JSON.stringify(value)), status(statuses[from]))),
    caveats.map((caveat) => el('p.note.warning', `No effect here: ${caveat}`)),
  ];
}

export function losers({rules, shadowed}, statuses) {
  const lost = ({key, from}, why) => el('p.rule.lost', el('s', key), ' from ', mention(from), why);
  return [
    ...rules.filter(({from}) => statuses[from]?.refused).map((rule) => lost(rule, status(statuses[rule.from]))),
    ...shadowed.map((rule) => lost(rule, el('span.faint', `Loses because ${rule.because}.`))),
  ];
}

function status(reported) {
  return reported && (reported.conditions.length ? reported.conditions : ['Its controller has not said whether it counts.']).map((line) => el('span.faint', line));
}

export function verdicts(protection) {
  return el('dl.verdicts', Object.entries(protection).map(([name, {state, from}]) => [
    el('dt', PROTECTIONS[name]),
    el('dd', stateTag(state), from.map((source, i) => [i ? ', ' : state === 'unknown' ? ' because of ' : ' ', mention(source)])),
  ]));
}

function mutualTls({listener, mTLS, from}) {
  return el('p', `${qualified(parse(listener))} `, el('b', mTLS ? 'on' : 'off'), from ? [' from ', mention(from)] : ', as no accepted policy sets it');
}

/** A link to an object, or to the object of a section. */
export const mention = (locator) => el('a', {href: linkToObject(locator.split('#')[0])}, qualified(parse(locator)));
