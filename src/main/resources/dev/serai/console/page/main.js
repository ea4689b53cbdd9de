// Keeps the page at the reader's place and at Serai's present state.

import {get} from './api.js';
import {byId} from './dom.js';
import {showOverview} from './overview.js';
import {followPasses, showFailureCount} from './passes.js';
import {WITHIN_A_VIEW, go, here, link} from './place.js';
import {keepFresh, refreshNow} from './refresh.js';
import {VIEWS} from './views.js';

/** The place and the revision of the last refresh that went through. */
let drawn = {place: {}};

function showPlace() {
  const place = here();
  for (const tab of document.querySelectorAll('nav a')) {
    const {view} = tab.dataset;
    tab.href = link({...WITHIN_A_VIEW, view});
    tab.ariaCurrent = view === place.view ? 'page' : null;
    byId(view).hidden = view !== place.view;
  }
  const {filters = []} = VIEWS[place.view];
  byId('filters').hidden = !filters.length;
  byId('filters').querySelectorAll('input, select').forEach((filter) => (filter.hidden = !filters.includes(filter.id)));
  byId('objects').hidden = Boolean(place.object);
  byId('selection').hidden = !place.object;
  hideOtherAnswers();
  followPasses(place);
  refreshNow();
}

// What was drawn for another object or search must not pass for this one's, however long Serai takes.
function hideOtherAnswers() {
  const place = here();
  for (const part of document.querySelectorAll('[data-keys]')) {
    const keys = ['view', ...part.dataset.keys.split(' ')];
    part.classList.toggle('pending', keys.some((key) => place[key] !== drawn.place[key]));
  }
}

async function refresh(place) {
  const overview = await get('overview');
  showOverview(overview);
  showFailureCount(overview.failures);
  const {always, onChange} = VIEWS[place.view];
  const wanted = {place, revision: overview.revision};
  await always?.(place, overview);
  if (JSON.stringify(wanted) !== JSON.stringify(drawn)) {
    await onChange?.(place, overview);
  }
  drawn = wanted;
  hideOtherAnswers();
}

addEventListener('hashchange', showPlace);
addEventListener('visibilitychange', showPlace);
addEventListener('keydown', (event) => {
  const typing = event.target.matches('input, select, textarea');
  if (event.key === '/' && !typing) {
    event.preventDefault();
    byId('q').focus();
  } else if (event.key === 'Escape' && !typing) {
    go({object: '', around: ''});
  }
});
showPlace();
keepFresh(refresh);
