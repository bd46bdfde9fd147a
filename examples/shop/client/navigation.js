/** Goes to a route. `notice` is shown once the new page is up. */
export function navigate(url, { replace = false, notice = '' } = {}) {
  if (replace || url === location.pathname + location.search) history.replaceState(null, '', url);
  else history.pushState(null, '', url);
  dispatchEvent(new CustomEvent('routechange', { detail: { notice } }));
}

export function reloadPage(notice) {
  navigate(location.pathname + location.search, { notice });
}

/** The current address with some query parameters changed. Blank ones are left out. */
export function withQuery(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.pathname + url.search;
}

export function followLink(event) {
  const link = event.target.closest('a[href]');
  const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || link.origin !== location.origin || opensElsewhere) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
}
