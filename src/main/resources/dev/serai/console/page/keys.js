// The keys that work anywhere on the page. A stage and the list of objects have their own.

import {byId} from './dom.js';
import {go, here} from './place.js';

addEventListener('keydown', (event) => {
  if (event.target.matches('input, select, textarea') || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const field = ['q', 'url'].map(byId).find((each) => each.checkVisibility());
  if (event.key === '/' && field) {
    event.preventDefault();
    field.focus();
    field.select();
  } else if (event.key === 'Escape' && here().view === 'topology') {
    go({object: '', around: '', paths: ''});
  }
});
