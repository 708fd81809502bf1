// The address holds all that the user has chosen, so that a reload keeps it, a link shares it, and Back closes a panel.
export const view = () => new URLSearchParams(location.hash.slice(1));

export function linkTo(changes) {
  const next = view();
  Object.entries(changes).forEach(([name, value]) => value ? next.set(name, value) : next.delete(name));
  return `#${next.size ? next : 'q='}`; // An empty fragment would scroll to the top.
}

export const linkToJob = key => linkTo({ job: key, node: '' });
export const linkToNode = name => linkTo({ node: name, job: '' });
