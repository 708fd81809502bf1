import { showChart } from './chart.js';
import { h, patch } from './dom.js';
import { showJobs, showQueues, showStory } from './tables.js';

const pollInterval = 2000;
const palette = ['#5b6b86', '#2f6fde', '#c2571a', '#1f8a5b', '#8a4fc7', '#b8336a', '#0f8494', '#8a7410'];
const $ = selector => document.querySelector(selector);
let state;

function draw() {
  if (!state) return;
  const now = Date.now(), queues = state.queues ?? [];
  const colors = new Map(queues.map((queue, i) => [queue.name, palette[i % palette.length]]));
  const colorOf = queue => colors.get(queue) ?? palette[0];
  const words = $('#filter').value.toLowerCase().split(/\s+/).filter(Boolean);
  const jobs = (state.jobs ?? []).filter(job =>
    words.every(word => [job.name, job.namespace, job.queue, job.phase, job.reason].join(' ').toLowerCase().includes(word)));

  $('#scope').textContent = state.namespace ? `namespace ${state.namespace}` : 'all namespaces';
  $('#inferred').hidden = !state.queuesInferred;
  showQueues(queues, colorOf);
  showChart(jobs, words.length ? [] : state.nodes ?? [], Number($('#horizon').value), colorOf, now);
  showJobs(jobs, now, draw);
}

// The address holds the open job, so that a reload keeps it and Back closes it.
async function drawStory() {
  const key = location.hash.slice(1);
  $('#story').hidden = !key;
  if (!key) return;
  const reply = await fetch('gangs/' + key.split('/').map(encodeURIComponent).join('/'));
  const story = reply.ok ? await reply.json() : await reply.text();
  if (key !== location.hash.slice(1)) return;
  if (reply.ok) {
    showStory($('#story div'), story);
  } else {
    patch($('#story div'), [h('p', {}, story)]);
  }
}

async function poll() {
  try {
    const reply = await fetch(`state?has=${state?.version ?? ''}`);
    if (!reply.ok) throw new Error(await reply.text());
    if (reply.status !== 204) state = await reply.json();
    $('#trouble').textContent = '';
    draw();
    await drawStory();
  } catch (error) {
    $('#trouble').textContent = `Out of date: ${error.message}`;
  }
  setTimeout(poll, pollInterval);
}

$('#filter').oninput = $('#horizon').onchange = window.onresize = draw;
window.onhashchange = drawStory;
window.onkeydown = event => { if (event.key === 'Escape') location.hash = ''; };
poll();
