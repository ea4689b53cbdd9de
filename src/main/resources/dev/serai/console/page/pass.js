// One pass: a line that opens to its steps, reads and writes.

import {el, fill} from './dom.js';
import {linkToObject} from './place.js';
import {brief, clock, counted, millis} from './words.js';

const OUTCOMES = {done: 'good', allowed: 'good', patched: 'good', failed: 'error'};
const SIGNS = {'+': 'added', '-': 'removed', '~': 'changed'};

/** `show` draws a later state of the same pass, and leaves it open if it is. */
export function passRow(pass) {
  const summary = el('summary');
  const body = el('div');
  const element = el('details.pass', summary, body);
  const row = {element, show};
  function show(now) {
    row.pass = now;
    fill(summary, headline(now));
    fill(body, element.open && detail(now));
  }
  element.addEventListener('toggle', () => show(row.pass));
  show(pass);
  return row;
}

function headline(pass) {
  const {time, route, object, changed, omitted, cause, outcome, error, steps, writes} = pass;
  const caught = !['failed', 'running'].includes(outcome) && steps.some(({failed}) => failed);
  const count = changed.length + omitted.changed;
  return [
    el('time.faint', {datetime: time, title: time}, `${day(time)} ${clock(time)}`),
    el('b', route),
    el('span.subject', object ? brief(object) : count ? `batch of ${counted(count, 'change')}` : 'batch'),
    el(`span.cause.${error ? 'removed' : 'faint'}`, {title: error || cause}, error || cause),
    el(
      'span.tags',
      writes.some(({verb}) => !['skip', 'patch'].includes(verb)) && el('span.tag', 'wrote'),
      caught && el('span.tag.warning', {title: 'A step failed, and the pass did not'}, 'caught'),
      el(`span.tag.${OUTCOMES[outcome] ?? 'warning'}`, outcome),
    ),
    el('span.number.faint', duration(pass.millis)),
  ];
}

function duration(took) {
  return took < 10_000 ? millis(took) : `${Math.round(took / 1000)} s`;
}

function day(time) {
  return new Date(time).toLocaleDateString('en-GB', {day: 'numeric', month: 'short'});
}

function detail({object, cause, retry, outcome, error, changed, steps, reads, writes, omitted}) {
  const gaps = steps.reduce((sum, {omittedBefore}) => sum + omittedBefore, 0);
  return [
    error && el(`p.note.${OUTCOMES[outcome] ?? 'warning'}`, error),
    el('h4', 'Cause'),
    el('p', object && [objectLink(object), ': '], cause, retry > 0 && ` (attempt ${retry + 1})`),
    changed.length > 0 && [el('h4', 'Changed'), el('p.objects', changed.map(objectLink)), notKept(omitted.changed, 'object')],
    el('h4', 'Steps'),
    steps.map((each) => step(each, {outcome, error})),
    notKept(omitted.steps - gaps, 'step'),
    steps.every(({change}) => !change.length) && el('p.faint', 'No change by a step is on record. Changes are kept only while someone watches, and on a retry.'),
    reads.length > 0 && [el('h4', 'Read'), reads.map((read) => el('p', read)), notKept(omitted.reads, 'read')],
    writes.length > 0 && [el('h4', 'Wrote'), writes.map(write), notKept(omitted.writes, 'write')],
  ];
}

function step({id, route, depth, millis: took, change, failed, error, running, omittedBefore}, pass) {
  const unfinished = {running: 'running', ended: 'last seen here'}[pass.outcome] ?? 'outlasted the pass';
  const element = el(
    'div.nested',
    notKept(omittedBefore, 'step'),
    el(
      'p.step',
      el('span', {title: route && `In route ${route}`}, id, failed && el('span.tag.error', 'failed'), running && el('span.tag.warning', unfinished)),
      el('span.number.faint', duration(took)),
    ),
    error !== pass.error && error && el('code.removed', error),
    difference(change),
  );
  element.style.setProperty('--depth', depth);
  return element;
}

function write({verb, cluster, object, diff}) {
  const elsewhere = !['', 'home'].includes(cluster) && ` (${cluster} cluster)`;
  return [el('p', el('b', verb), ` ${verb === 'skip' ? object : brief(object)}`, elsewhere), difference(diff)];
}

function objectLink(locator) {
  return el('a', {href: linkToObject(locator)}, brief(locator));
}

function notKept(count, noun) {
  return count > 0 && el('p.faint.omitted', `… ${counted(count, noun)} not kept`);
}

function difference(lines) {
  return lines.map((line) => el(`code.${SIGNS[line[0]] ?? ''}`, line));
}
