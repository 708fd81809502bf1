import { $, h, patch } from './dom.js';
import { linkTo, linkToJob, view } from './view.js';

// opened is the job or the node that the panel shows. opener is the link that first opened the panel.
let opened = '', opener;
const logsSeen = new WeakSet();

export function showPanel(panel) {
  const aside = $('#story'), subject = panel ? `${view().get('job')} ${view().get('node')}` : '';
  const changed = subject !== opened;
  if (changed && panel && !aside.contains(document.activeElement)) opener = document.activeElement;
  aside.hidden = !panel;
  $('#story .close').href = linkTo({ job: '', node: '' });
  patch($('#story > div'), panel ? [h('div', { dataset: { key: subject } }, contentsOf(panel))] : []);
  for (const log of aside.querySelectorAll('pre')) {
    if (!logsSeen.has(log)) log.scrollTop = log.scrollHeight;
    logsSeen.add(log);
  }
  if (changed) {
    aside.scrollTop = 0;
    (panel ? aside : opener)?.focus({ preventScroll: true });
  }
  opened = subject;
}

function contentsOf({ title, facts, attempts, jobs }) {
  return [
    h('h2', {}, title),
    h('dl', {}, (facts ?? []).flatMap(({ label, text }) => [h('dt', {}, label), h('dd', {}, text)])),
    jobs && h('ul', {}, jobs.map(({ key, name }) => h('li', {}, key ? h('a', { href: linkToJob(key) }, name) : name))),
    ...(attempts ?? []).map(({ title, cause, members }) => h('article', { dataset: { key: title.split(':')[0] } },
      h('h3', {}, title),
      h('p', {}, cause),
      (members ?? []).flatMap(({ summary, failed, log }) => [
        h('p', { className: failed ? 'failed' : 'quiet' }, summary),
        log ? h('pre', { tabIndex: 0 }, log) : null,
      ]))),
  ];
}
