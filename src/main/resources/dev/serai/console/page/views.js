// The views. Each has a tab and a section of its name in index.html.
//
// `always` is called at each refresh, and `onChange` when the place or Serai's revision has moved. Both get the place and
// the overview, ask Serai, and draw; a failure is left to the frame. `filters` names those of the bar that the view obeys.

import {get} from './api.js';
import {refreshExposure} from './exposure.js';
import {showFilters} from './filters.js';
import {showFindings} from './findings.js';
import {refreshFleet} from './fleet.js';
import {showGraph} from './graph.js';
import {showObjects} from './objects.js';
import {refreshRequest} from './request.js';
import {showRoutes} from './routes.js';
import {showSelection} from './selection.js';

export const VIEWS = {
  topology: {filters: ['q', 'namespace', 'kind'], always: refreshSelection, onChange: refreshTopology},
  request: {onChange: refreshRequest},
  exposure: {filters: ['q', 'namespace'], onChange: refreshExposureAndMenu},
  findings: {filters: ['q', 'namespace', 'kind'], onChange: refreshFindings},

  passes: {},

  routes: {always: async (place) => showRoutes(await get('routes'), place)},
  fleet: {always: refreshFleet},
};

// Without a topology, the revision does not move with an object's conditions.
async function refreshSelection(place, overview) {
  if (place.object) {
    showSelection(await get('object', {locator: place.object, from: place.paths}), place, overview);
  }
}

async function refreshTopology(place, overview) {
  const {q, namespace, kind, around, from} = place;
  const objects = await get('objects', {q, namespace, kind});
  showFilters(objects);
  showObjects(objects);
  showGraph(await get('graph', {q, namespace, kind, around, from}), place, overview);
}

async function refreshExposureAndMenu(place, overview) {
  showFilters(await get('objects'));
  await refreshExposure(place, overview);
}

async function refreshFindings({q, namespace, kind, from}, overview) {
  showFilters(await get('objects'));
  showFindings(await get('findings', {q, namespace, kind, from}), overview);
}
