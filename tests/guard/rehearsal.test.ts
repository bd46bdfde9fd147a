import { expect, test } from 'vitest';
import { Made } from '../../src/guard/made';
import { Rehearsal, type Writer } from '../../src/guard/rehearsal';
import { outgoing } from '../../src/guard/request';

const app = new URL('http://localhost:3000');
const request = (line: string) => {
  const [method = '', path = '', body] = line.split(' ');
  return outgoing(method, new URL(path, app).href, 'other', body);
};

/** Judges the last line in a changed run, after a green run that sent `green`. */
function judged(
  green: string[],
  line: string,
  { made = new Made(), stage = 'changed', name = 'test' }: Partial<Writer> = {},
): string {
  const rehearsal = new Rehearsal();
  for (const sent of green) rehearsal.judge(request(sent), { name: 'test', made: new Made(), stage: 'green' }, { app });
  return rehearsal.judge(request(line), { name, made, stage }, { app }).kind;
}

function havingCreated(answer: string, later = ''): Made {
  const made = new Made();
  const create = request('POST /notes title=note-1735689600');
  made.noteCreate(create);
  made.noteAnswerToCreate(create, '', answer);
  made.noteAnswer(later);
  return made;
}

test.each([
  [[], 'GET /notes/3', 'read'],
  [[], 'POST /search q=tea', 'read'],
  [[], 'POST /notes title=a', 'held'],
  [[], 'GET /notes/3/delete', 'held'],
  [['POST /notes title=a'], 'POST /notes title=b', 'create'],
  [['PUT /notes/3 title=a'], 'PUT /notes/3 title=b', 'write'],
  [['PUT /notes/3 title=a'], 'PUT /notes/4 title=a', 'held'],
  [['PUT /notes/3 title=a'], 'DELETE /notes/3', 'held'],
  [['POST /notes action=delete&selected=3'], 'POST /notes action=delete&selected=3&selected=4', 'held'],
  [['POST /notes {"id":"5f0c9a1e77b2"}'], 'POST /notes {"id":"9d41c07be3a8"}', 'create'],
  [['POST https://api.example.com/notes title=a'], 'POST https://api.example.com/notes title=a', 'dropped'],
])('after %j, %s is %s', (green, line, kind) => {
  expect(judged(green, line)).toBe(kind);
});

test("one test's sign-out, or its edit of an existing record, is no licence for another", () => {
  expect(judged(['POST /logout'], 'POST /logout', { name: 'other' })).toBe('held');
  expect(judged(['PUT /notes/3'], 'PUT /notes/3', { name: 'other' })).toBe('held');
});

test.each([
  ['the answer to its create', '{"data":{"id":9,"author":{"id":2}}}', ''],
  ['a later list', '', '[{"id":2,"title":"Other"},{"id":9,"title":"note-1735689600"}]'],
  [
    'a row of a later page',
    '',
    '<tr><td><a href="/notes/2">Other</a></td></tr><tr><td><a href="/notes/9">note-1735689600</a></td></tr>',
  ],
])('a record is known as its own from %s', (_, answer, later) => {
  const made = havingCreated(answer, later);
  expect([9, 2].map((id) => judged(['DELETE /notes/7'], `DELETE /notes/${id}`, { made }))).toEqual(['write', 'held']);
});

test('a clean-up may delete its own record in a way that the green run did not need', () => {
  const made = havingCreated('{"id":9}');
  expect(
    ['changed', 'cleaning up'].map((stage) => judged([], 'DELETE /notes/9', { made, stage: stage as Writer['stage'] })),
  ).toEqual(['held', 'write']);
});
