// h builds an element. Strings among its children become text, never markup.
export function h(tag, { style, ...properties }, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  element.append(...children.flat());
  return element;
}

// patch makes an element's children like the wanted ones. Those that are already so are kept, with their focus, selection and scrolling.
export function patch(element, wanted) {
  const present = [...element.childNodes];
  wanted.forEach((node, i) => {
    if (!present[i]) {
      element.append(node);
    } else if (!present[i].cloneNode().isEqualNode(node.cloneNode())) {
      present[i].replaceWith(node);
    } else if (!present[i].isEqualNode(node)) {
      patch(present[i], [...node.childNodes]);
    }
  });
  present.slice(wanted.length).forEach(node => node.remove());
}

// span words a length of time in its two largest units.
export function span(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const [minutes, hours, days] = [60, 3600, 86400].map(unit => Math.floor(seconds / unit));
  const both = (large, small) => large + (small.startsWith('0') ? '' : small);
  if (days) return both(`${days}d`, `${hours % 24}h`);
  if (hours) return both(`${hours}h`, `${minutes % 60}m`);
  return minutes ? `${minutes}m` : `${seconds}s`;
}
