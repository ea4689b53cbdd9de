// Keeps the page at the reader's place and at Serai's present state.

import {get} from './api.js';
import {byId} from './dom.js';
import {showFilters} from './filters.js';
import {showFindings} from './findings.js';
import {showGraph} from './graph.js';
import {showObjects} from './objects.js';
import {showOverview, showSilence} from './overview.js';
import {followPasses} from './passes.js';
import {go, here, link} from './place.js';
import {showRoutes} from './routes.js';
import {showSelection} from './selection.js';

const PAUSE_MILLIS = 1500;

let drawn = '';
let wake = () => {};

function showPlace() {
  const place = here();
  for (const tab of document.querySelectorAll('nav a')) {
    const {view} = tab.dataset;
    tab.href = link({view, route: ''});
    tab.ariaCurrent = view === place.view ? 'page' : null;
    byId(view).hidden = view !== place.view;
  }
  byId('filters').hidden = !['topology', 'findings'].includes(place.view);
  byId('objects').hidden = Boolean(place.object);
  byId('selection').hidden = !place.object;
  followPasses(place);
  wake();
}

async function refresh(place) {
  const overview = await get('overview');
  showOverview(overview);
  const {q, namespace, kind, around, object} = place;
  const search = {q, namespace, kind};
  const state = JSON.stringify([place, overview.revision]);
  // Without a topology, the revision does not move with an object's conditions.
  if (place.view === 'topology' && object) {
    showSelection(await get('object', {locator: object}), place);
  }
  if (place.view === 'routes') {
    showRoutes(await get('routes'));
  } else if (place.view !== 'passes' && state !== drawn) {
    const objects = await get('objects', search);
    showFilters(objects);
    if (place.view === 'findings') {
      showFindings(await get('findings', search));
    } else {
      showObjects(objects);
      showGraph(await get('graph', {...search, around}), place, overview);
    }
    drawn = state;
  }
}

// One refresh at a time, and a rest in proportion, so that a large cluster is not kept busy by being looked at.
async function keepFresh() {
  for (;;) {
    const began = performance.now();
    const address = location.hash;
    if (!document.hidden) {
      await refresh(here()).catch(showSilence);
    }
    if (address === location.hash) {
      await new Promise((resolve) => {
        wake = resolve;
        setTimeout(resolve, Math.max(PAUSE_MILLIS, 4 * (performance.now() - began)));
      });
    }
  }
}

addEventListener('hashchange', showPlace);
addEventListener('visibilitychange', showPlace);
addEventListener('keydown', (event) => {
  const typing = event.target.matches('input, select');
  if (event.key === '/' && !typing) {
    event.preventDefault();
    byId('q').focus();
  } else if (event.key === 'Escape' && !typing) {
    go({object: '', around: ''});
  }
});
showPlace();
keepFresh();
