// Each route as its steps and branches, with how often each has been reached.

import {byId, el, fill} from './dom.js';
import {WITHIN_A_VIEW, link} from './place.js';
import {clock, number} from './words.js';

const sheet = byId('routes');

/** The file that the page last scrolled to. A refresh must not scroll there again. */
let shown = '';

addEventListener('hashchange', () => (shown = ''));
// A link to the file that the address already names changes nothing there.
addEventListener('click', (event) => event.target.closest('a')?.hash === location.hash && scrollToChosen());

export function showRoutes({files, errors, catalogues}, place) {
  // By name, so that no save moves a card.
  const jobs = [...new Set([...files, ...catalogues, ...errors].map(({job}) => job))].sort().map((job) => ({
    job,
    running: files.find((each) => each.job === job),
    catalogue: catalogues.find((each) => each.job === job),
    faults: errors.filter((each) => each.job === job),
  }));
  fill(sheet, el('p.index', jobs.map(entry)), jobs.map((each) => file(each, place)));
  if (shown !== place.file) {
    shown = place.file;
    // The frame shows the sheet once this refresh is over.
    requestAnimationFrame(scrollToChosen);
  }
}

function scrollToChosen() {
  sheet.querySelector('.chosen')?.scrollIntoView();
}

function entry({job, running, catalogue, faults}) {
  const parts = running?.routes ?? (catalogue ? [catalogue] : []);
  const broken = faults.length > 0 || parts.some(({retrying, failing}) => retrying > 0 || failing > 0);
  const tone = broken ? 'error' : parts.some(({warnings}) => warnings.length > 0) ? 'warning' : '';
  return el(`a.tag.${tone}`, {href: link({file: job})}, {error: '✖ ', warning: '▲ '}[tone], job);
}

function file({job, running, catalogue, faults}, place) {
  const inForce = running ?? catalogue;
  return el(
    `div.file.${job === place.file ? 'chosen' : ''}`,
    {'data-job': job},
    el('h2', job, inForce && el('span.faint', ` ${running?.packed ? 'built in' : inForce.source}`, running && ` · counts since ${clock(running.started)}`)),
    faults.map((fault) => note('error', fault, standing(fault, inForce))),
    running?.routes.map(route),
    running?.handlers.length > 0 && el('div.card.route', el('p.title', el('b', 'Handlers'), el('span', 'Shared by the routes above')), table(running.handlers)),
    catalogue && el('div.card', catalogue.warnings.map((each) => note('warning', each)), `Catalogue entries: ${catalogue.kinds.join(', ') || 'none'}`),
  );
}

function standing({job, source}, inForce) {
  if (job === source) {
    return 'Its routes keep running as they last were, and no edit is taken up.';
  }
  return inForce ? 'The last good version, below, keeps running.' : 'No version of this file is running.';
}

function note(tone, {source, line, cause}, consequence = '') {
  return el(`p.note.${tone}`, el('b', line ? `${source}:${line}` : source), ` ${cause}. ${consequence}`);
}

function route({id, description, from, queued, retrying, failing, steps, warnings}) {
  const passes = (outcome) => ({href: link({...WITHIN_A_VIEW, view: 'passes', route: id, outcome})});
  return el(
    'div.card.route',
    {'data-route': id},
    el(
      'p.title',
      el('b', id),
      queued > 0 && el('span.tag', `${number(queued)} queued`),
      retrying > 0 && el('a.tag.error', passes('failed'), `${number(retrying)} retrying`),
      failing > retrying && el('a.tag.error', passes('failed'), `${number(failing)} failing`),
      el('code', `from ${from}`),
      el('a', passes(''), 'Passes'),
      el('a', passes('failed'), 'Failures'),
    ),
    description && el('p.faint', description),
    warnings.map((each) => note('warning', each)),
    table(steps),
  );
}

function table(steps) {
  return el('table', el('tbody', steps.map(step)));
}

function step({id, description, does, depth, count, branch, named, disabled, condition, line}) {
  const rails = Array.from({length: depth}, () => el('span.rail'));
  const test = condition && el('code', condition);
  const name = branch ? [el('span.tag', does), test, named && el('span.faint', id)] : [named ? id : el('span.faint', id), test];
  return el(
    `tr.${branch ? 'branch' : ''}.${count ? '' : 'unreached'}`,
    el('td', {title: `Line ${line}`}, el('div.nest', rails, el('span.name', name, disabled && el('span.tag', 'disabled')))),
    el('td.faint', description),
    el('td', !branch && el('code', does)),
    count == null
      ? el('td.number', {title: 'A branch without steps is not counted'}, '–')
      : el('td.number', {title: 'How often this has been reached, redeliveries included'}, number(count)),
  );
}
