// Keeps the page at the reader's place and at Serai's present state.

import {get} from './api.js';
import {byId} from './dom.js';
import {doubts} from './doubts.js';
import './keys.js';
import {showOverview} from './overview.js';
import {followPasses, showFailureCount} from './passes.js';
import {WITHIN_A_VIEW, here, link} from './place.js';
import {keepFresh, refreshNow} from './refresh.js';
import {VIEWS} from './views.js';

let former = {};

/** The place, the revision and the doubts that the view was last drawn for. */
let drawn = '';

function showPlace() {
  const place = here();
  for (const tab of document.querySelectorAll('nav a')) {
    const {view} = tab.dataset;
    tab.href = link({...WITHIN_A_VIEW, view, from: ''});
    tab.ariaCurrent = view === place.view ? 'page' : null;
    byId(view).hidden = view !== place.view;
  }
  const {filters = []} = VIEWS[place.view];
  byId('filters').hidden = !filters.length;
  byId('filters').querySelectorAll('input, select').forEach((filter) => (filter.hidden = !filters.includes(filter.id)));
  byId('objects').hidden = Boolean(place.object);
  byId('selection').hidden = !place.object;
  hideOtherAnswers(place);
  followPasses(place);
  refreshNow();
}

// What was drawn for another object or search must not pass for this one's, however long Serai takes.
function hideOtherAnswers(place) {
  for (const part of document.querySelectorAll('[data-keys]')) {
    if (['view', ...part.dataset.keys.split(' ')].some((key) => place[key] !== former[key])) {
      part.classList.add('pending');
    }
  }
  former = place;
}

async function refresh(place) {
  const overview = await get('overview');
  showOverview(overview);
  showFailureCount(overview.failures);
  const {always, onChange} = VIEWS[place.view];
  const wanted = JSON.stringify([place, overview.revision, doubts(overview)]);
  await always?.(place, overview);
  if (wanted !== drawn) {
    drawn = '';
    await onChange?.(place, overview);
    drawn = wanted;
  }
  if (JSON.stringify(place) === JSON.stringify(here())) {
    document.querySelectorAll('.pending').forEach((part) => part.classList.remove('pending'));
    document.body.classList.remove('silent');
    dispatchEvent(new Event('drawn'));
  }
}

addEventListener('hashchange', showPlace);
addEventListener('visibilitychange', showPlace);
showPlace();
keepFresh(refresh);
