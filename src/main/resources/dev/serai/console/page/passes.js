// The Passes view, its badge, and the passes of the selected object. Only the list that the reader is looking at asks
// Serai, since watching makes it record more.

import {byId, el, fill} from './dom.js';
import {PassList} from './pass-list.js';
import {go, goAsTyped, here, link} from './place.js';
import {keepFresh} from './refresh.js';
import {counted, number} from './words.js';

const EVERY_PASS = {route: '', outcome: '', subject: '', wrote: ''};
const OUTCOMES = ['failed', 'caught', 'denied', 'running', 'waiting', 'superseded', 'done', 'patched', 'allowed'];

const all = new PassList(byId('all-passes'));
const ofObject = new PassList(byId('object-passes'));

let followed = null;
let routes = [];

export function followPasses(place) {
  const {view, object, route, outcome, subject, wrote} = place;
  if (view === 'passes') {
    followed = all;
    all.choose({route, outcome, subject, wrote});
    showChoice(place);
  } else {
    followed = view === 'topology' && object ? ofObject : null;
    followed?.choose({subject: object});
  }
}

/** Red while the last pass over some object is among the failures. */
export function showFailureCount({failed, failing}) {
  const badge = byId('failure-count');
  fill(badge, failed > 0 && number(failed));
  badge.classList.toggle('error', failing > 0);
  badge.title = `${counted(failed, 'failure')} on record; ${failing ? `${counted(failing, 'object')} not mended since` : 'none is failing now'}`;
}

async function refresh() {
  if (followed) {
    ({routes} = await followed.refresh());
    offer('pass-route', 'All routes', routes, here().route);
  }
}

function showChoice(place) {
  offer('pass-route', 'All routes', routes, place.route);
  offer('pass-outcome', 'All outcomes', OUTCOMES, place.outcome);
  if (byId('pass-subject').value !== place.subject) {
    byId('pass-subject').value = place.subject;
  }
  byId('pass-wrote').checked = place.wrote === 'true';
  byId('pass-clear').href = link(EVERY_PASS);
  byId('pass-clear').hidden = Object.keys(EVERY_PASS).every((key) => !place[key]);
}

function offer(id, any, values, chosen) {
  const options = [...new Set([...values, chosen])].filter(Boolean);
  fill(byId(id), el('option', {value: ''}, any), options.map((value) => el('option', {value}, value)));
  if (byId(id).value !== chosen) {
    byId(id).value = chosen;
  }
}

byId('pass-route').addEventListener('change', ({target}) => go({route: target.value}));
byId('pass-outcome').addEventListener('change', ({target}) => go({outcome: target.value}));
byId('pass-wrote').addEventListener('change', ({target}) => go({wrote: target.checked ? 'true' : ''}));
goAsTyped(byId('pass-subject'), (subject) => ({subject}));
keepFresh(refresh, (failure) => followed?.showFailure(failure));
