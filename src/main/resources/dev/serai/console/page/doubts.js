// Why an answer may not be the present state of the cluster or the files. The banners have the details.

import {el} from './dom.js';
import {counted} from './words.js';

export function doubts({leading, caches, fileFaults, topologyFails}) {
  return [
    !leading && 'this replica is standing by',
    caches.length > 0 && `${counted(caches.length, 'cache')} may be out of date`,
    fileFaults.length > 0 && 'Serai is not running the files as they are saved',
    topologyFails && 'the last pass of the topology job failed',
  ].filter(Boolean);
}

export function caveat(overview) {
  const reasons = doubts(overview);
  return reasons.length > 0 && el('p.note.warning', `This may be old or incomplete: ${reasons.join('; ')}.`);
}
