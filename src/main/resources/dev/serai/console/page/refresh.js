// Asks again and again while the page is visible.

import {showSilence} from './overview.js';
import {here} from './place.js';

const PAUSE_MILLIS = 1500;

let wake = () => {};

export const refreshNow = () => wake();

// One refresh at a time, and a rest in proportion, so that a large cluster is not kept busy by being looked at.
export async function keepFresh(refresh) {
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
