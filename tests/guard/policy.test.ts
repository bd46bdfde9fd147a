import { describe, expect, test } from 'vitest';
import { OwnRecords } from '../../src/guard/own-records';
import { judge, kindOfWrite, type Intent, type Rules } from '../../src/guard/policy';
import { outgoing, type Outgoing } from '../../src/guard/request';

const LOCAL = 'http://localhost:3000';
const REMOTE = 'https://shop.example.test';
const OTHER = 'https://other.example.test';
const NAME = 'note-qabcdfghjk';
const LOGIN = { user: 'morgan', password: 'quiet-harbour-71' };

interface Setting extends Partial<Omit<Rules, 'app'>> {
  app?: string;
  type?: Outgoing['type'];
}

/** Judges a request written as `METHOD url body`, in a journey that has created note 7. Nothing is sent. */
function isReleased(intent: Intent, line: string, { app = LOCAL, type = 'other', ...rules }: Setting = {}): boolean {
  const [method = '', address = '', ...body] = line.split(' ');
  const own = new OwnRecords();
  const create = outgoing('POST', `${app}/notes`, 'other', `title=${NAME}`);
  own.noteCreate(create);
  own.noteUrl(`${app}/notes/7`);
  const request = outgoing(method, new URL(address, app).href, type, body.join(' '));
  const learned = { viewing: new Set<string>(), creating: new Set([kindOfWrite(create)]) };
  const { kind } = judge(request, intent, { app: new URL(app), credentials: LOGIN, ...learned, ...rules }, own);
  return kind !== 'held' && kind !== 'dropped';
}

describe('an unknown control', () => {
  test.each([
    'GET /notes',
    'HEAD /notes',
    'GET /archive',
    'GET /notes?sort=title',
    'POST /graphql {"query":"query Notes { notes { id } }"}',
    'POST /api/search {"q":"tea"}',
  ])('may read by %s', (line) => expect(isReleased('try', line)).toBe(true));

  test.each([
    'POST /api/workspace',
    'PUT /notes/1 title=Tea',
    'PATCH /notes/1 done=true',
    'DELETE /notes/1',
    `POST /notes title=${NAME}`,
    'WS ws://localhost:3000/socket {"type":"rebuild"}',
    'POST /graphql {"query":"mutation { recalculate }"}',
    'POST /graphql [{"query":"{ notes { id } }"},{"query":"mutation { recalculate }"}]',
    'GET /graphql?query=mutation{recalculate}',
    'POST /api/query {"sql":"delete from notes"}',
    'POST /api/search _method=DELETE',
    'GET /notes/1/delete',
    'GET /notes/1/archive',
    'GET /maintenance?action=purge',
    'GET /logout',
  ])('may not write by %s', (line) => expect(isReleased('try', line)).toBe(false));

  test('may send a read by POST that is declared', () => {
    expect(isReleased('try', 'POST /api/totals')).toBe(false);
    expect(isReleased('try', 'POST /api/totals', { reads: ['POST /api/tot*'] })).toBe(true);
  });

  test('may not open what is to be avoided', () => {
    expect(isReleased('try', 'GET /billing/plan', { type: 'page', avoid: ['/billing/*'] })).toBe(false);
  });
});

describe('viewing', () => {
  test('may leave a read marker', () => expect(isReleased('view', 'POST /api/notes/1/seen')).toBe(true));
  test('may not delete', () => expect(isReleased('view', 'DELETE /api/notes/1')).toBe(false));
  test('may not submit a form', () => expect(isReleased('view', 'POST /tour step=1', { type: 'page' })).toBe(false));
});

describe('a create', () => {
  test.each([`POST /notes title=${NAME}`, `POST /api/projects/3/tasks {"title":"${NAME}"}`])(
    'is released as %s',
    (line) => expect(isReleased('create', line)).toBe(true),
  );

  test('needs no marker when it is meant to be refused', () => {
    expect(isReleased('refuse', 'POST /notes title=')).toBe(true);
  });

  test('that is meant to be refused takes no other write along', () => {
    expect(isReleased('refuse', 'POST /api/history/compact')).toBe(false);
  });

  test.each([
    ['has no marker', 'POST /notes title=Tea'],
    ['is a second request with no marker', 'POST /api/history/compact'],
    ['names an existing record in its path', `POST /notes/1 title=${NAME}`],
    ['names an existing record in its body', `POST /notes id=1&title=${NAME}`],
    ['edits an existing record', `POST /notes/1/edit title=${NAME}`],
    ['replaces an existing record', `PUT /notes/1 title=${NAME}`],
    ['saves settings', `POST /settings siteName=${NAME}`],
    ['changes the account', `POST /account/email email=${NAME}@example.com`],
    ['changes the password', `POST /password new=${NAME}`],
    ['carries the real password', `POST /users current=${LOGIN.password}&name=${NAME}`],
  ])('is held when it %s', (_, line) => expect(isReleased('create', line)).toBe(false));
});

describe('an edit or a delete', () => {
  test.each(['PUT /notes/7 title=Tea', 'DELETE /api/notes/7', 'POST /notes/7/delete', 'GET /notes/7/delete'])(
    'of our own record is released: %s',
    (line) => expect(isReleased('own', line)).toBe(true),
  );

  test.each([
    'DELETE /notes/1',
    `PUT /notes/1 title=${NAME}`,
    'GET /notes/1/delete',
    'DELETE /users/7',
    'DELETE /notes',
    'POST /notes/delete-all',
    'POST /notes/delete ids=7,1',
  ])('of anything else is held: %s', (line) => expect(isReleased('own', line)).toBe(false));
});

describe('a host that is not loopback', () => {
  test('gets reads and the sign-in', () => {
    expect(isReleased('try', 'GET /notes', { app: REMOTE })).toBe(true);
    expect(isReleased('sign-in', `POST /login user=morgan&password=${LOGIN.password}`, { app: REMOTE })).toBe(true);
  });

  const writes: [Intent, string][] = [
    ['create', `POST /notes title=${NAME}`],
    ['refuse', 'POST /notes title='],
    ['own', 'DELETE /notes/7'],
    ['own', 'GET /notes/7/delete'],
    ['view', 'POST /api/visits'],
    ['sign-in', 'POST /api/visits'],
  ];
  test.each(writes)('gets no write to %s by %s, unless writes are allowed', (intent, line) => {
    expect(isReleased(intent, line, { app: REMOTE })).toBe(false);
    expect(isReleased(intent, line, { app: REMOTE, allowWrites: true })).toBe(true);
  });

  test('gets no write from a page on loopback, since each request is judged', () => {
    expect(isReleased('create', `POST ${REMOTE}/notes title=${NAME}`)).toBe(false);
  });

  test('is not loopback because its name starts like it', () => {
    expect(isReleased('create', `POST /notes title=${NAME}`, { app: 'http://localhost.example.test' })).toBe(false);
  });

  test('keeps its existing records when writes are allowed', () => {
    expect(isReleased('own', 'DELETE /notes/1', { app: REMOTE, allowWrites: true })).toBe(false);
  });
});

describe('another origin', () => {
  test.each([OTHER, 'http://localhost:4000'])('is not opened: %s', (origin) => {
    expect(isReleased('try', `GET ${origin}/`, { type: 'page' })).toBe(false);
  });

  test('may serve a script', () => expect(isReleased('view', `GET ${OTHER}/library.js`)).toBe(true));

  test('gets no write when writes to the app are allowed', () => {
    expect(isReleased('create', `POST ${OTHER}/notes title=${NAME}`, { app: REMOTE, allowWrites: true })).toBe(false);
  });

  test.each([`POST ${OTHER}/login {"password":"${LOGIN.password}"}`, `GET ${OTHER}/login?p=${LOGIN.password}`])(
    'gets the password only as a declared provider: %s',
    (line) => {
      expect(isReleased('sign-in', line)).toBe(false);
      expect(isReleased('sign-in', line, { origins: [OTHER] })).toBe(true);
    },
  );
});
