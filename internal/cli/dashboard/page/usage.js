import { $, colorOf, h, patch, percent } from './dom.js';
import { dot } from './tables.js';

const figure = hours => hours.toLocaleString('en', { maximumSignificantDigits: 3 });
const sum = ({ hours }) => Object.values(hours).reduce((a, b) => a + b, 0);

export function showUsage({ resource, days, goodput, problem }) {
  const heading = h('h2', {}, 'Usage in the last 30 days');
  if (problem || !days) return patch($('#usage'), [heading, h('p', { className: 'quiet' }, problem ?? 'None is recorded yet.')]);
  const most = Math.max(...days.map(sum)), queues = [...new Set(days.flatMap(day => Object.keys(day.hours)))].sort();
  const column = day => h('div', { title: `${day.date}: ${figure(sum(day))} hours` }, Object.entries(day.hours).map(([queue, hours]) =>
    h('div', { title: `${day.date}, ${queue}: ${figure(hours)} hours`, style: { height: percent(hours / most), background: colorOf(queue) } })));
  patch($('#usage'), [
    heading,
    h('p', { className: 'quiet' }, `Hours of ${resource} on each day, up to ${figure(most)}. Goodput: ${goodput}.`),
    h('div', { className: 'columns', role: 'img', ariaLabel: `Hours of ${resource} for each queue and day` }, days.map(column)),
    h('p', { className: 'ends quiet' }, h('span', {}, days[0].date), h('span', {}, days.at(-1).date)),
    h('p', { className: 'legend quiet' }, queues.map(queue => h('span', {}, dot(queue), queue))),
  ]);
}
