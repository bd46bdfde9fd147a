import { ApiError } from './api.js';
import { showCartCount, showHeader } from './components/header.js';
import { showNotice } from './components/notice.js';
import { setChildren } from './dom.js';
import { followLink, navigate } from './navigation.js';
import { problemPage } from './pages/problem.js';
import { matchRoute } from './routes.js';
import { currentUser, forgetUser, loadSession } from './session.js';

const main = document.querySelector('main');
let latestVisit = 0;

/** The content for the current address, or null when it needs a user and there is none. */
async function loadPage() {
  const { page, id, needsUser } = matchRoute(location.pathname);
  const query = new URLSearchParams(location.search);
  try {
    await loadSession();
    return needsUser && !currentUser() ? null : await page({ id, query });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status !== 401) return problemPage(error);
    forgetUser();
    return null;
  }
}

async function showPage(notice = '') {
  const visit = ++latestVisit;
  const content = await loadPage();
  // A slow page must not replace one that was asked for after it.
  if (visit !== latestVisit) return;
  if (!content) {
    navigate(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`, { replace: true });
    return;
  }
  const focusedId = document.activeElement.id;
  showHeader();
  setChildren(main, content);
  showNotice(notice);
  document.title = `${main.querySelector('h1').textContent} · Fernhill`;
  if (visit > 1) (document.getElementById(focusedId) ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener('click', followLink);
addEventListener('routechange', (event) => showPage(event.detail.notice));
addEventListener('popstate', () => showPage());
addEventListener('cartchange', showCartCount);
addEventListener('storage', showCartCount);
showPage();
