import type { Oracle } from './oracle';

export const serverError: Oracle = {
  name: 'server-error',
  check: ({ responses }) =>
    responses
      .filter(({ status }) => status >= 500)
      .map(({ method, path, status }) => ({
        title: 'The server fails',
        observed: `${method} ${path} answered ${status}`,
      })),
};
