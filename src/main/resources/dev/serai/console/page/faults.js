// What makes Serai's work differ from its files: a broken manifest, a refused edit, a folder that is gone, a mistyped kind.

import {byId, el, fill} from './dom.js';
import {WITHIN_A_VIEW, link} from './place.js';
import {number} from './words.js';

const TITLES = {manifest: 'Manifest not applied', folder: 'Routes not followed', edit: 'Edit refused', kind: 'Unknown kind'};

export function faultBanner({about, job, text}) {
  const title = job ? el('a', {href: link({...WITHIN_A_VIEW, view: 'routes', file: job})}, TITLES[about]) : el('b', TITLES[about]);
  return el(about === 'kind' ? 'p.warning' : 'p.error', title, ` ${text}`);
}

export function showFaultCount(faults) {
  const count = faults.filter(({job}) => job).length;
  fill(byId('error-count'), count > 0 && number(count));
}
