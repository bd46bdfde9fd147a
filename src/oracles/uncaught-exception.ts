import type { Oracle } from './oracle';

export const uncaughtException: Oracle = {
  name: 'uncaught-exception',
  check: ({ exceptions }) => exceptions.map((observed) => ({ title: 'The page throws an exception', observed })),
};
