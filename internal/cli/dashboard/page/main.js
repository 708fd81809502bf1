import { $, span } from './dom.js';
import { showNodes, showTimeline } from './nodes.js';
import { showPanel } from './panel.js';
import { showJobs, showQueues } from './tables.js';
import { showUsage } from './usage.js';
import { linkTo, view } from './view.js';

const pollInterval = 1000, usageInterval = 60_000, patience = 5000, staleAfterSeconds = 7;
// Only differences of this browser's clock are used, so it need not agree with the cluster's.
let state, askedAt = Date.now(), failure = '', newest = 0, pending = 0;

async function get(path) {
  const reply = await fetch(path, { signal: AbortSignal.timeout(state ? patience : 10 * patience) });
  if (reply.status === 404) throw new Error('it now has another address, which it has printed');
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

async function refresh() {
  const request = ++newest, began = Date.now();
  pending++;
  try {
    const answer = await get(`state?${view()}`), first = !state;
    if (request !== newest) return;
    [state, askedAt, failure] = [answer, began, ''];
    draw();
    if (first) restoreScrolling();
  } catch (error) {
    failure = error.message;
  } finally {
    pending--;
    warn();
  }
}

function draw() {
  $('#scope').textContent = state.namespace ? `namespace ${state.namespace}` : 'all namespaces';
  showQueues(state.queues ?? [], state.queuesInferred);
  showNodes(state.cluster);
  showJobs(state.tables);
  showPanel(state.panel);
}

// warn runs on a timer of its own, as a request to a frozen server never returns.
function warn() {
  const silence = (Date.now() - askedAt) / 1000, age = silence + (state?.age ?? 0);
  const unanswered = silence > staleAfterSeconds || (age > staleAfterSeconds && silence > patience / 1000);
  const problem = unanswered ? `the dashboard does not answer${failure && ` (${failure})`}` : state?.problem;
  $('#trouble').hidden = !problem;
  $('#trouble').textContent = problem ? `Out of date: ${problem}. This data is ${span(age)} old.` : '';
  document.body.classList.toggle('stale', Boolean(problem));
}

const scrollers = () => [document.scrollingElement, $('#timeline'), $('#story')];

// The browser would restore the scrolling before the page has its height.
function restoreScrolling() {
  JSON.parse(sessionStorage.getItem('scrolling') ?? '[]').forEach((top, i) => { scrollers()[i].scrollTop = top; });
}

function fillControls() {
  for (const control of document.querySelectorAll('input, select')) {
    const value = view().get(control.name) ?? '';
    if (control.value !== value) control.value = value;
  }
}

document.oninput = ({ target }) => {
  history.replaceState(null, '', linkTo({ [target.name]: target.value }));
  refresh();
};
window.onhashchange = () => { fillControls(); refresh(); };
window.onkeydown = ({ key }) => { if (key === 'Escape' && !$('#story').hidden) location.hash = linkTo({ job: '', node: '' }); };
window.onpagehide = () => sessionStorage.setItem('scrolling', JSON.stringify(scrollers().map(element => element.scrollTop)));
window.onresize = $('#timeline').onscroll = () => state && showTimeline(state.cluster);
history.scrollRestoration = 'manual';

async function followUsage() {
  let pause = usageInterval;
  try {
    showUsage(await get('usage'));
  } catch {
    pause = patience; // The warning tells of a server that does not answer.
  }
  setTimeout(followUsage, pause);
}

fillControls();
refresh().then(followUsage);
setInterval(() => pending || refresh(), pollInterval);
setInterval(warn, pollInterval / 2);
