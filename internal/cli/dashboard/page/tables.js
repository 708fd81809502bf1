import { $, colorOf, h, patch, percent } from './dom.js';
import { linkTo, linkToJob } from './view.js';

const field = (title, name) => [title, job => job[name] ?? ''];
const identity = [
  ['Job', job => h('a', { href: linkToJob(job.key) }, job.name)], field('Namespace', 'namespace'), ['Queue', job => [dot(job.queue), job.queue]],
];
const outcome = [['Reason', job => h('span', { className: job.phase }, job.reason)], ['Why', job => h('span', { className: 'quiet' }, job.message)]];
const needs = field('Needs', 'needs'), ran = field('Ran', 'ran');

const tables = {
  waiting: ['Waiting', [field('#', 'position'), ...identity, needs, field('Waited', 'since'), field('Likely start', 'likely'), field('Latest start', 'latest'), ...outcome]],
  admitted: ['Admitted', [...identity, needs, ran, field('Deadline', 'deadline'), ...outcome]],
  ended: ['Ended', [...identity, field('Attempts', 'attempts'), ran, field('Ago', 'since'), ...outcome]],
};
const nextPage = 200;

export const dot = queue => h('span', { className: 'dot', style: { background: colorOf(queue) } });

export function showJobs(byName) {
  for (const [id, [heading, columns]] of Object.entries(tables)) {
    const { rows, total } = byName[id];
    patch($(`#${id}`), [
      h('h2', {}, `${heading} (${total})`),
      h('table', { hidden: total === 0 },
        h('thead', {}, h('tr', {}, columns.map(([title]) => h('th', {}, title)))),
        h('tbody', {}, rows.map(job => h('tr', { dataset: { key: job.key } }, columns.map(([title, cell]) => h('td', { dataset: { title } }, cell(job))))))),
      h('a', { className: 'more', hidden: total <= rows.length, href: linkTo({ [id]: rows.length + nextPage }) }, 'Show more'),
    ]);
  }
}

function use({ resource, flavor, used, guaranteed, limit }, bar) {
  const part = (className, fraction) => h('span', { className, style: { width: percent(fraction) } });
  const words = [`${used} ${resource}`, flavor && `flavor ${flavor}`, guaranteed && `${guaranteed} guaranteed`, limit && `limit ${limit}`].filter(Boolean);
  return h('div', {},
    bar && h('div', { className: 'bar' },
      part('owned', Math.min(bar.used, bar.guaranteed)), part('borrowed', bar.used - bar.guaranteed), part('idle', bar.guaranteed - bar.used)),
    h('small', { className: 'quiet' }, words.join(' · ')));
}

// Inferred queues get no bars, as their guarantees are not known.
export function showQueues(queues, inferred) {
  $('#inferred').hidden = !inferred;
  $('#queues .legend').hidden = inferred;
  patch($('#queues tbody'), queues.map(queue => h('tr', {},
    h('td', { style: { 'padding-left': `${0.9 * queue.depth}rem` } }, dot(queue.name), queue.name),
    h('td', {}, queue.admitted),
    h('td', {}, queue.waiting),
    h('td', {}, (queue.uses ?? []).map((each, i) => use(each, !inferred && queue.bars[i])), h('div', { className: 'problem' }, queue.problem)))));
}
