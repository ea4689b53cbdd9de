// The header, and whatever makes the rest of the page less than the truth.

import {Refusal} from './api.js';
import {byId, el, fill} from './dom.js';
import {doubts} from './doubts.js';
import {faultBanner, showFaultCount} from './faults.js';
import {clock, counted, number} from './words.js';

const MODES = {live: '', dry_run: 'dry run', manifests: 'manifests'};

export function showOverview(overview) {
  const {cluster, mode, leading, toLeader, findings, fileFaults, failingMembers, topologyFails, caches, unread} = overview;
  document.body.classList.toggle('doubted', doubts(overview).length > 0);
  fill(
    byId('standing'),
    el('span.cluster', {title: cluster}, cluster),
    MODES[mode] && el('span.tag', MODES[mode]),
    el(`span.tag.${leading ? 'good' : 'warning'}`, leading ? 'leading' : 'standing by'),
  );
  fill(byId('finding-count'), findings > 0 && number(findings));
  showFaultCount(fileFaults);
  fill(byId('fleet-count'), failingMembers > 0 && number(failingMembers));
  const folded = (id) => ({id, ...(byId(id)?.open && {open: ''})});
  fill(
    byId('troubles'),
    !leading && el('p.warning', 'This replica answers the webhook but runs no watches. ', whereToGo(toLeader)),
    fileFaults.map(faultBanner),
    topologyFails && el('p.warning', 'The last pass of the topology job failed, so the graph and all that comes from it may be old. Passes has the cause.'),
    caches.length > 0 && el('details.warning', folded('caches'), el('summary', summary(caches)), caches.map(doubt)),
    unread.length > 0 && el('details.warning', folded('unread'), el('summary', `${counted(unread.length, 'part')} of the repository could not be read, and may hold more than is shown.`), unread.map((text) => el('p', text))),
  );
}

export function showSilence(failure) {
  document.body.classList.add('silent');
  const refused = failure instanceof Refusal;
  fill(byId('standing'), el('span.tag.error', refused ? 'refused' : 'no answer'));
  fill(byId('troubles'), el('p.error', refused ? `Serai cannot give this view: ${failure.message}` : `What is shown may be old: Serai does not answer (${failure.message}). Trying again.`));
}

function whereToGo(toLeader) {
  return toLeader
    ? ['The leader has their passes and findings. To reach it, end this port-forward and run ', el('code', toLeader)]
    : 'It knows of no leader, so perhaps no replica runs them. If this lasts, read its log.';
}

function summary(caches) {
  const named = caches.slice(0, 3).map(({scope, state}) => `${scope} (${state})`);
  return `${counted(caches.length, 'cache')} may be out of date: ${named.join(', ')}${caches.length > 3 ? ', …' : ''}`;
}

function doubt({cluster, scope, detail, lastContact}) {
  return el('p', el('b', scope), ` on the ${cluster} cluster, since ${clock(lastContact)}: ${detail}`);
}
