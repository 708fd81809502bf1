import { span } from './dom.js';
import { isWaiting } from './tables.js';

const minute = 60_000, hour = 60 * minute;
const ticks = [minute, 5 * minute, 15 * minute, hour, 3 * hour, 6 * hour, 24 * hour, 168 * hour];
const axisHeight = 22, tallestRow = 26, tallestChart = 420, labelWidth = 110, smallestLabel = 11;
const byName = new Intl.Collator('en', { numeric: true }).compare;

const canvas = document.querySelector('#chart canvas');
// boxes are what was last drawn, for the pointer to find.
let boxes = [];

const jobAt = ({ offsetX, offsetY }) => boxes.findLast(({ x, y, width, height }) =>
  offsetX >= x && offsetX <= x + width && offsetY >= y && offsetY <= y + height)?.job;

canvas.onmousemove = event => {
  const job = jobAt(event);
  canvas.title = job ? `${job.name} in ${job.namespace}: ${job.needs}` : '';
  canvas.style.cursor = job ? 'pointer' : '';
};
canvas.onclick = event => { location.hash = jobAt(event)?.key ?? location.hash; };

// fit returns a horizon that shows most deadlines, and the start of every booking.
function fit(jobs, now) {
  const ends = jobs.filter(job => job.end && !isWaiting(job)).map(job => job.end - now).sort((a, b) => a - b);
  const booked = jobs.filter(job => (job.start ?? job.likely) && isWaiting(job)).map(job => 1.4 * ((job.start ?? job.likely) - now));
  return Math.max(2 * minute, 1.1 * (ends[Math.floor(0.9 * ends.length)] ?? hour), ...booked);
}

// layOut gives each job a box for each run of neighbouring nodes. Jobs that share a node share its row.
function layOut(jobs, nodes, rowHeight, toX, now) {
  const rows = new Map(nodes.map((node, row) => [node, { row, tenants: [] }]));
  jobs.filter(job => !isWaiting(job)).forEach(job => job.nodes.forEach(node => rows.get(node).tenants.push(job)));
  return jobs.toSorted((a, b) => isWaiting(a) - isWaiting(b)).flatMap(job => {
    // Held room is taken as soon as the victims stop. A booking with no time is at the far end.
    const start = job.start ?? job.likely ?? (job.reason === 'Preempting' ? now : Infinity);
    const end = toX(job.phase === 'Stopping' ? now : job.end ?? Infinity), x = Math.min(toX(start), toX(Infinity) - 12), runs = [];
    for (const { row, tenants } of job.nodes.map(node => rows.get(node)).sort((a, b) => a.row - b.row)) {
      const [lane, lanes] = isWaiting(job) ? [0, 1] : [tenants.indexOf(job), tenants.length];
      const y = (row + lane / lanes) * rowHeight, height = rowHeight / lanes, last = runs.at(-1);
      if (last && Math.abs(last.y + last.height - y) < 1e-6) {
        last.height += height;
      } else {
        runs.push({ job, x, y, width: Math.max(2, end - x), height });
      }
    }
    return runs;
  });
}

function drawBox(pen, { job, x, y, width, height }, color, ink) {
  const gap = height > 4 ? 1 : 0;
  pen.save();
  pen.beginPath();
  pen.rect(x, y + gap, width, height - 2 * gap);
  pen.fillStyle = color;
  if (isWaiting(job)) {
    pen.strokeStyle = ink;
    pen.setLineDash([4, 3]);
    pen.stroke();
    pen.globalAlpha = 0.2;
  } else if (!job.end && job.phase !== 'Stopping') {
    pen.fillStyle = pen.createLinearGradient(x, 0, x + width, 0);
    pen.fillStyle.addColorStop(0.4, color);
    pen.fillStyle.addColorStop(1, color + '10');
  }
  pen.fill();
  if (height >= smallestLabel) {
    pen.clip();
    pen.globalAlpha = 1;
    pen.fillStyle = isWaiting(job) ? ink : '#fff';
    pen.fillText(job.name, x + 5, y + height / 2);
  }
  pen.restore();
}

export function showChart(allJobs, knownNodes, hours, colorOf, now) {
  const jobs = allJobs.filter(job => job.nodes);
  const nodes = [...new Set([...knownNodes, ...jobs.flatMap(job => job.nodes)])].sort(byName);
  const rowHeight = Math.min(tallestRow, tallestChart / nodes.length), bottom = Math.max(1, nodes.length) * rowHeight;
  const width = canvas.clientWidth, ahead = hours * hour || fit(jobs, now), from = now - ahead / 6;
  const toX = time => labelWidth + (width - labelWidth) * Math.min(1, Math.max(0, (time - from) / (now + ahead - from)));

  canvas.style.height = `${bottom + axisHeight}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = (bottom + axisHeight) * devicePixelRatio;
  const pen = canvas.getContext('2d'), theme = name => getComputedStyle(canvas).getPropertyValue(name), ink = theme('--ink');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px system-ui, sans-serif';
  pen.textBaseline = 'middle';

  const tick = ticks.find(length => ahead / length <= 8) ?? ahead / 4;
  for (let offset = 0; offset < 0.95 * ahead; offset += tick) {
    pen.fillStyle = theme('--rule');
    pen.fillRect(toX(now + offset), 0, 1, bottom + 4);
    pen.fillStyle = theme('--quiet');
    pen.fillText(offset ? `+${span(offset)}` : 'now', toX(now + offset) - 10, bottom + 14);
  }
  // The end of a node's name tells most. Where rows are too thin for each to have one, some do.
  for (let row = 0; row < nodes.length; row += Math.ceil((smallestLabel + 3) / rowHeight)) {
    pen.fillText(nodes[row].length > 17 ? `…${nodes[row].slice(-16)}` : nodes[row], 0, Math.max(6, (row + 0.5) * rowHeight));
  }
  boxes = layOut(jobs, nodes, rowHeight, toX, now);
  boxes.forEach(box => drawBox(pen, box, colorOf(box.job.queue), ink));
  pen.fillStyle = ink;
  pen.fillRect(toX(now), 0, 1, bottom + 4);
}
