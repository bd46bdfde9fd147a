import type { Oracle } from './oracle';

export const brokenLink: Oracle = {
  name: 'broken-link',
  check: ({ responses }) =>
    responses
      .filter(({ status, isPage }) => isPage && (status === 404 || status === 410))
      .map(({ method, path, status }) => ({
        title: 'A page is missing',
        observed: `${method} ${path} answered ${status}`,
      })),
};
