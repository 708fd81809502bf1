import { h, patch, span } from './dom.js';

export const isWaiting = job => ['Queued', 'Backoff', 'Paused'].includes(job.phase);
const hasEnded = job => ['Succeeded', 'Failed'].includes(job.phase);
const until = (time, now) => !time ? '' : time > now ? `in ${span(time - now)}` : 'soon';

const column = {
  position: ['#', job => job.position ?? ''],
  job: ['Job', job => h('a', { href: '#' + job.key }, job.name)],
  namespace: ['Namespace', job => job.namespace],
  queue: ['Queue', job => job.queue],
  needs: ['Needs', job => job.needs],
  attempts: ['Attempts', job => job.attempts],
  reason: ['Reason', job => h('span', { className: job.phase }, job.reason)],
  likely: ['Likely start', (job, now) => until(job.likely, now)],
  start: ['Latest start', (job, now) => until(job.start, now)],
  deadline: ['Deadline', (job, now) => job.end ? `in ${span(job.end - now)}` : job.phase === 'Running' ? 'none' : ''],
  since: title => [title, (job, now) => span(now - job.since)],
  message: ['Why', job => h('span', { className: 'quiet' }, job.message)],
};
const identity = [column.job, column.namespace, column.queue];

const tables = [
  { id: 'waiting', title: 'Waiting', pick: jobs => jobs.filter(isWaiting),
    columns: [column.position, ...identity, column.needs, column.since('Waited'), column.likely, column.start, column.reason, column.message] },
  { id: 'admitted', title: 'Admitted', pick: jobs => jobs.filter(job => !isWaiting(job) && !hasEnded(job)),
    columns: [...identity, column.needs, column.since('Ran'), column.deadline, column.reason, column.message] },
  { id: 'ended', title: 'Ended', pick: jobs => jobs.filter(hasEnded).sort((a, b) => b.since - a.since),
    columns: [...identity, column.attempts, column.since('Ago'), column.reason, column.message] },
];

// A table grows by pages, so that thousands of jobs cost no more than a screenful.
const firstPage = 25, nextPage = 200;

export function showJobs(jobs, now, redraw) {
  for (const table of tables) {
    const rows = table.pick(jobs), shown = table.shown ?? firstPage;
    const more = () => { table.shown = (table.shown ?? firstPage) + nextPage; redraw(); };
    patch(document.getElementById(table.id), [
      h('h2', {}, `${table.title} (${rows.length})`),
      h('table', { hidden: rows.length === 0 },
        h('thead', {}, h('tr', {}, table.columns.map(([title]) => h('th', {}, title)))),
        h('tbody', {}, rows.slice(0, shown).map(job => h('tr', {}, table.columns.map(([, cell]) => h('td', {}, cell(job, now))))))),
      h('button', { hidden: rows.length <= shown, onclick: more }, 'Show more'),
    ]);
  }
}

function use({ resource, flavor, used, guaranteed, limit, bar }) {
  const part = (className, fraction) => h('span', { className, style: { width: `${100 * Math.max(0, fraction)}%` } });
  const words = [`${used} ${resource}`, flavor && `flavor ${flavor}`, guaranteed && `${guaranteed} guaranteed`, limit && `limit ${limit}`].filter(Boolean);
  return h('div', {},
    h('div', { className: 'bar' },
      part('owned', Math.min(bar.used, bar.guaranteed)), part('borrowed', bar.used - bar.guaranteed), part('idle', bar.guaranteed - bar.used)),
    h('small', { className: 'quiet' }, words.join(' · ')));
}

export function showQueues(queues, colorOf) {
  patch(document.querySelector('#queues tbody'), queues.map(queue => h('tr', {},
    h('td', { style: { paddingLeft: `${1.1 * queue.depth}rem` } }, h('span', { style: { color: colorOf(queue.name) } }, '● '), queue.name),
    h('td', {}, queue.admitted),
    h('td', {}, queue.waiting),
    h('td', {}, (queue.uses ?? []).map(use), h('div', { className: 'problem' }, queue.problem)))));
}

export function showStory(element, { facts, attempts }) {
  patch(element, [
    h('dl', {}, facts.flatMap(({ label, text }) => [h('dt', {}, label), h('dd', {}, text)])),
    ...(attempts ?? []).map(({ title, cause, members }) => h('article', {},
      h('h3', {}, title),
      h('p', {}, cause),
      (members ?? []).flatMap(({ summary, failed, log }) => [
        h('p', { className: failed ? 'failed' : 'quiet' }, summary),
        h('pre', { hidden: !log }, log),
      ]))),
  ]);
}
