import { emptyState } from '../components/empty-state.js';
import { h } from '../dom.js';

export function problemPage({ status, message }) {
  return [h('h1', {}, status === 404 ? 'Page not found' : 'Something went wrong'), emptyState(message)];
}

export function notFoundPage() {
  return problemPage({ status: 404, message: 'There is nothing at this address.' });
}
