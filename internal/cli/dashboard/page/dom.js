export const $ = selector => document.querySelector(selector);

// h builds an element. Strings among its children become text, never markup.
export function h(tag, { style = {}, dataset, ...properties }, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.entries(style).forEach(([name, value]) => element.style.setProperty(name, value));
  Object.assign(element.dataset, dataset);
  element.append(...children.flat().filter(child => child != null && child !== false));
  return element;
}

// patch makes an element's children like the wanted ones. It keeps the elements that it can, with their focus, selection and scrolling.
export function patch(element, wanted) {
  const identity = node => `${node.nodeName} ${node.dataset?.key}`;
  const present = Map.groupBy(element.childNodes, identity), focused = document.activeElement;
  const children = wanted.map(node => {
    const old = present.get(identity(node))?.shift();
    if (!old) return node;
    if (node.nodeType === Node.TEXT_NODE) {
      if (old.data !== node.data) old.data = node.data;
    } else if (!old.isEqualNode(node)) {
      copyAttributes(node, old);
      patch(old, [...node.childNodes]);
    }
    return old;
  });
  [...present.values()].flat().forEach(node => node.remove());
  children.forEach((node, i) => element.childNodes[i] === node || element.insertBefore(node, element.childNodes[i] ?? null));
  // An element that is moved loses the focus.
  if (focused !== document.activeElement && element.contains(focused)) focused.focus({ preventScroll: true });
}

function copyAttributes(from, to) {
  to.getAttributeNames().filter(name => !from.hasAttribute(name)).forEach(name => to.removeAttribute(name));
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    // The page's security policy allows a style to be set only in this way.
    if (name === 'style') to.style.cssText = from.style.cssText; else to.setAttribute(name, value);
  }
}

// span words a length of time in its two largest units.
export function span(exact) {
  const seconds = Math.max(0, Math.round(exact));
  const [minutes, hours, days] = [60, 3600, 86400].map(unit => Math.floor(seconds / unit));
  const both = (large, small) => large + (small.startsWith('0') ? '' : small);
  if (days) return both(`${days}d`, `${hours % 24}h`);
  if (hours) return both(`${hours}h`, `${minutes % 60}m`);
  return minutes ? both(`${minutes}m`, `${seconds % 60}s`) : `${seconds}s`;
}

export const percent = fraction => `${(100 * Math.min(1, Math.max(0, fraction))).toFixed(2)}%`;

// Each queue keeps its colour while the page is open. Hues that are a golden angle apart differ however many there are.
const colors = new Map();
export function colorOf(queue) {
  if (!colors.has(queue)) colors.set(queue, `oklch(${colors.size % 2 ? 0.5 : 0.58} 0.13 ${(255 + 137.5 * colors.size) % 360})`);
  return colors.get(queue);
}
