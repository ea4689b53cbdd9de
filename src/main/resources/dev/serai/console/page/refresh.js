// Asks again and again while the page is visible.

import {showSilence} from './overview.js';
import {here} from './place.js';

const SHORTEST_REST_MILLIS = 1500;
const LONGEST_REST_MILLIS = 10_000;
const OVERDUE_SECONDS = 5;

const wishes = new EventTarget();

export const refreshNow = () => wishes.dispatchEvent(new Event('refresh'));

// One refresh at a time, and a rest in proportion, so that a large cluster is not kept busy by being looked at. The
// quicker of the last two sets the rest, and a failure does not count: time spent waiting for a stalled Serai was no work.
export async function keepFresh(refresh, showFailure = showSilence) {
  let wake;
  let former = 0;
  wishes.addEventListener('refresh', () => wake());
  for (;;) {
    const woken = new Promise((resolve) => (wake = resolve));
    const took = document.hidden ? 0 : await attempt(refresh, showFailure);
    const rest = Math.min(LONGEST_REST_MILLIS, Math.max(SHORTEST_REST_MILLIS, 4 * Math.min(took, former)));
    former = took;
    const timer = setTimeout(wake, rest);
    await woken;
    clearTimeout(timer);
  }
}

/** Returns how long it took, or 0 if it failed. An answer that is overdue is reported, and still waited for. */
async function attempt(refresh, showFailure) {
  const began = performance.now();
  const overdue = setTimeout(() => showFailure(new Error(`nothing for ${OVERDUE_SECONDS} s`)), OVERDUE_SECONDS * 1000);
  try {
    await refresh(here());
    return performance.now() - began;
  } catch (failure) {
    showFailure(failure);
    return 0;
  } finally {
    clearTimeout(overdue);
  }
}
