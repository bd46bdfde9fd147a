import { randomUUID } from 'node:crypto';
import { Refusal } from './refusal.js';
import { textFields } from './request-body.js';

export const account = { name: 'Robin Fern', email: 'robin@fernhill.example', password: 'green-teapot-42' };

const user = { name: account.name, email: account.email };
const COOKIE_RULES = 'Path=/; HttpOnly; SameSite=Lax';

export function createSessions() {
  const tokens = new Set();
  const tokenOf = (request) => request.headers.cookie?.match(/(?:^|; )shop_session=([^;]+)/)?.[1];

  return {
    userOf: (request) => (tokens.has(tokenOf(request)) ? user : null),
    signIn(body, response) {
      const { email } = textFields(body, ['email']);
      if (email.toLowerCase() !== account.email || body.password !== account.password) {
        throw new Refusal(401, 'Wrong email or password.');
      }
      const token = randomUUID();
      tokens.add(token);
      response.setHeader('set-cookie', `shop_session=${token}; ${COOKIE_RULES}`);
      return user;
    },
    signOut(request, response) {
      tokens.delete(tokenOf(request));
      response.setHeader('set-cookie', `shop_session=; Max-Age=0; ${COOKIE_RULES}`);
    },
  };
}
