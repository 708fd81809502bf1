import { $, colorOf, h, patch, percent, span } from './dom.js';
import { linkToJob, linkToNode, view } from './view.js';

const minute = 60, hour = 3600;
const ticks = [minute, 5 * minute, 15 * minute, hour, 3 * hour, 6 * hour, 24 * hour, 168 * hour];
const defaultRowHeight = 26, smallestLabel = 11, pastShare = 1 / 7;

export function showNodes(cluster) {
  const nodes = cluster.groups.flatMap(group => group.nodes);
  $('#nodes h2').textContent = nodes.length === cluster.total ? `Nodes (${cluster.total})` : `Nodes (${nodes.length} of ${cluster.total})`;
  $('#unseen').hidden = !cluster.unseen;
  $('#unseen').textContent = cluster.unseen ?? '';
  $('#nodes').classList.toggle('unseen', Boolean(cluster.unseen));
  patch($('[name=group]'), ['', ...cluster.groupings].map(value => h('option', { value }, value ? `By ${value.replace(/[()]/g, '')}` : 'No groups')));
  $('[name=group]').value = view().get('group') ?? '';
  patch($('#map'), cluster.groups.map(({ title, nodes }) => h('div', {}, title && h('small', { className: 'quiet' }, title), h('div', {}, nodes.map(tile)))));
  showTimeline(cluster);
}

// The timeline has the same links, in a form that suits a keyboard.
const tile = ({ name, state, use, taken }) => h('a', {
  className: `tile ${state.join(' ')}`, href: linkToNode(name), tabIndex: -1, title: [name, ...state, use].filter(Boolean).join(', '),
  style: { '--taken': percent(taken) },
});

// fit returns a horizon that shows most deadlines, and the start of every booking.
function fit(boxes) {
  const ends = boxes.filter(box => box.kind === 'running' && box.end).map(box => box.end).sort((a, b) => a - b);
  const booked = boxes.filter(box => box.kind === 'booked').reduce((latest, box) => Math.max(latest, 1.4 * box.start), 0);
  return Math.max(2 * minute, 1.1 * (ends[Math.floor(0.9 * ends.length)] ?? hour), booked);
}

// showTimeline draws only the rows that are scrolled into view.
export function showTimeline({ groups }) {
  const rows = groups.flatMap(({ title, nodes }) => title ? [{ title }, ...nodes] : nodes);
  const height = Number(view().get('zoom')) || defaultRowHeight;
  const ahead = Number(view().get('hours')) * hour || fit(rows.flatMap(row => row.boxes ?? []));
  const scale = { ahead, height, place: seconds => pastShare + (1 - pastShare) * seconds / ahead };

  const most = Math.max(2, Math.floor($('#axis').clientWidth / 70)), tick = ticks.find(length => ahead / length <= most) ?? ahead / most;
  const marks = Array.from({ length: Math.ceil(0.92 * ahead / tick) }, (_, i) => i * tick);
  patch($('#axis'), marks.map(mark => h('span', { style: { left: percent(scale.place(mark)) } }, mark ? `+${span(mark)}` : 'now')));

  const sheet = $('#timeline > div');
  sheet.style.height = `${rows.length * height}px`;
  const first = Math.max(0, Math.floor($('#timeline').scrollTop / height) - 5), last = first + Math.ceil($('#timeline').clientHeight / height) + 10;
  patch(sheet, rows.slice(first, last).map((row, i) =>
    h('div', { className: 'row', dataset: { key: row.name ?? row.title }, style: { top: `${(first + i) * height}px`, height: `${height}px` } },
      row.title ? h('b', {}, row.title) : nodeRow(row, scale))));
}

function nodeRow({ name, state, use, boxes }, scale) {
  const problems = state.filter(word => word !== 'Ready' && word !== 'Unknown');
  // Running boxes are stacked from the top, and booked ones from the bottom, so that they overlap only if they must.
  const filled = { held: 0, booked: 0 };
  const { soon = [], later } = Object.groupBy(boxes ?? [], box => box.start === null || box.start > scale.ahead ? 'later' : 'soon');
  const drawn = soon.map(box => {
    if (box.kind === 'reserved') return drawBox(box, 0, scale);
    if (box.kind === 'booked') return drawBox(box, Math.max(0, 1 - (filled.booked += box.share)), scale);
    return drawBox(box, (filled.held += box.share) - box.share, scale);
  });
  return [
    h('a', { className: 'name', href: linkToNode(name), title: [name, use].filter(Boolean).join(', '), dataset: { key: name } }, h('bdi', {}, name)),
    h('div', { className: `track ${state.join(' ')}`, style: { '--now': percent(pastShare) } },
      drawn, later && drawLater(later), problems.length > 0 && h('em', {}, problems.join(', '))),
  ];
}

// looksOf returns the tag, the properties and the colour that any drawing of a box has.
const looksOf = ({ key, kind, queue }) => [
  key ? 'a' : 'span', key ? { href: linkToJob(key), tabIndex: -1 } : {}, kind === 'running' || kind === 'booked' ? { '--color': colorOf(queue) } : {},
];

const titleOf = ({ name, note }) => `${name}: ${note}`;

// drawLater names the first of the boxes beyond the horizon, and counts the others.
function drawLater(boxes) {
  const [first, ...others] = boxes.toSorted((a, b) => (a.start ?? Infinity) - (b.start ?? Infinity)), [tag, link, style] = looksOf(first);
  return h(tag, { ...link, title: [first, ...others].map(titleOf).join('\n'), className: `box later ${first.kind}`, style },
    `${first.name} ${first.start === null ? 'later' : `in ${span(first.start)}`}${others.length ? `, +${others.length}` : ''} →`);
}

function drawBox(box, top, { height, place }) {
  const { key, name, kind, share, start, end } = box, [tag, link, color] = looksOf(box), title = titleOf(box);
  const left = Math.max(0, place(kind === 'taken' && !key && end === null ? -Infinity : start)), right = end === null ? 1 : Math.min(1, place(end));
  return h(tag, {
    ...link, title, className: `box ${kind} ${end === null && kind === 'running' ? 'endless' : ''}`,
    style: { ...color, left: percent(left), width: percent(right - left), top: percent(Math.min(top, 1 - 2 / height)), height: percent(share) },
  }, share * height >= smallestLabel && name);
}
