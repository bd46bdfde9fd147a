import { expect, test } from 'vitest';
import { OwnRecords } from '../../src/guard/own-records';
import { outgoing } from '../../src/guard/request';

const APP = 'http://localhost:3000';
const NAME = 'task-qabcdfghjk';

function afterCreate(path = '/tasks'): OwnRecords {
  const own = new OwnRecords();
  own.noteCreate(outgoing('POST', APP + path, 'other', `title=${NAME}`));
  return own;
}

/** Those of the paths at which a delete would reach our records only. */
function ours(own: OwnRecords, ...paths: string[]): string[] {
  return paths.filter((path) => own.addresses(outgoing('DELETE', APP + path, 'other')));
}

test('nothing is ours before a create', () => {
  expect(ours(new OwnRecords(), '/tasks', '/tasks/7', `/tasks/${NAME}`)).toEqual([]);
});

test.each<[string, (own: OwnRecords) => void]>([
  ['the page that shows it', (own) => own.noteUrl(`${APP}/tasks/7`)],
  ['a hash route', (own) => own.noteUrl(`${APP}/#/tasks/7`)],
  ['the answer to its create', (own) => own.noteJson({ id: 7, owner: { id: 1 } }, true)],
  ['a list that holds its marker', (own) => own.noteJson([{ id: 1 }, { id: 7, title: NAME }], false)],
  ['the links of its row', (own) => own.noteRow({ urls: [`${APP}/tasks/7/edit`, `${APP}/users/1`], ids: [] })],
])('a record, and no other, is known from %s', (_, learn) => {
  const own = afterCreate();
  learn(own);
  expect(ours(own, '/tasks/7', '/tasks/1', '/tasks/77', '/tasks', '/users/1', '/users/7')).toEqual(['/tasks/7']);
});

test("a record is known by its marker in a slug, and another test's is not", () => {
  expect(ours(afterCreate(), `/tasks/${NAME}`, '/tasks/task-qazzzzzzzz')).toEqual([`/tasks/${NAME}`]);
});

test('what a record was created in is not ours', () => {
  const own = afterCreate('/projects/3/tasks');
  own.noteUrl(`${APP}/projects/3`);
  own.noteUrl(`${APP}/projects/3/tasks/7`);
  expect(ours(own, '/projects/3', '/projects/3/tasks', '/projects/3/tasks/7')).toEqual(['/projects/3/tasks/7']);
});

test('a page that was there before the create is not ours', () => {
  const own = afterCreate();
  own.noteEarlier([`${APP}/tasks/1`]);
  own.noteUrl(`${APP}/tasks/1`);
  expect(ours(own, '/tasks/1')).toEqual([]);
});

test.each([
  ['action=delete&selected=7', true],
  ['action=delete&selected=7&selected=1', false],
  ['{"ids":[7]}', true],
  ['{"ids":[7,1]}', false],
  ['action=delete', false],
])('a bulk action with %s is ours: %s', (body, expected) => {
  const own = afterCreate();
  own.noteUrl(`${APP}/tasks/7`);
  expect(own.addresses(outgoing('POST', `${APP}/tasks/delete`, 'other', body))).toBe(expected);
});
