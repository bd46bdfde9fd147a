import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Catalogue } from '../../src/mutate/script/catalogue';
import { withMutants, withProbes } from '../../src/mutate/script/rewrite';
import { analyse } from '../../src/mutate/script/sites';

const sitesOf = (code: string) =>
  analyse({ code, name: 'app.js', mapped: false, originOf: (at) => ({ ...at, file: 'app.js' }) }).sites;
const described = (code: string) => sitesOf(code).map(({ quote, what }) => `${quote} ${what}`);

test.each([
  ['if (a) b = 1', ['a is always true', 'a is always false']],
  ['if (a && b) c = 1', ['a is always true', 'a && b is always false', 'b is always true']],
  ['a && (b = 1)', ['a is always true', 'a is always false']],
  ['x = a || "none"', []],
  ['x = a === b', ['a === b is always true', 'a === b is always false']],
  ['x = a <= b', ['a <= b has < in place of <=']],
  ['x = a * b; y += 2; z = "n" + a', ['a * b has / in place of *', 'y += 2 has -= in place of +=']],
  ['save(), x = 1, show?.(); console.log(x); (() => {})()', ['save() is never called', 'show?.() is never called']],
  ['for (let i = 0; i !== n; i++); while (a === b);', []],
  ['this is not code', []],
])('the mutants of `%s`', (code, expected) => {
  expect(described(code).sort()).toEqual(expected.toSorted());
});

test('an id survives an edit above its line', () => {
  const code = 'if (a < b) save();';
  expect(sitesOf(`other();\n\n${code}`).map(({ id }) => id)).toEqual(
    expect.arrayContaining(sitesOf(code).map(({ id }) => id)),
  );
});

const { program } = fc.letrec<{ value: string; statement: string; program: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom('a', 'b', '2', '0', 'a++', 'log(b)', '"s"'),
    fc
      .tuple(tie('value'), fc.constantFrom('+', '-', '*', '/', '<', '>=', '===', '&&', '||', ','), tie('value'))
      .map((parts) => `(${parts.join(' ')})`),
    fc.tuple(tie('value'), tie('value'), tie('value')).map(([test, yes, no]) => `(${test}?${yes}:${no})`),
  ),
  statement: fc.oneof(
    tie('value').map((value) => `log(${value})`),
    tie('value').map((value) => `b+=${value}`),
    fc.tuple(tie('value'), tie('value')).map(([test, value]) => `if(${test})log(1);else(${value})&&log(2),log(3)`),
    tie('value').map((value) => `log((function(){return(${value})<a})())`),
  ),
  program: fc
    .array(tie('statement'), { minLength: 1, maxLength: 4 })
    .map((lines) => `"use strict";var a=1,b=2\n${lines.join('\n')}\n// end`),
}));

test('probes, and a mutant that is switched off, change nothing that a program does', () => {
  const logOf = (code: string): unknown[] => {
    const logged: unknown[] = [];
    runInNewContext(code, { log: (value: unknown) => (logged.push(value), value) });
    return logged;
  };
  const property = fc.property(program, (code) => {
    const sites = sitesOf(code);
    for (const changed of [
      withProbes(code, sites, 0),
      withMutants(code, sites),
      ...sites.slice(0, 6).map((site) => withMutants(code, [site])),
    ])
      expect(logOf(changed)).toEqual(logOf(code));
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test.each([
  ['/static/js/jquery.min.js', 'go();', 0],
  ['/node_modules/.vite/deps/vue.js', 'go();', 0],
  ['/js/picker.js', '/*! Picker v2.1.0 | MIT License */ go();', 0],
  ['/js/bundle.js', '// node_modules/left-pad/index.js\npad();\n// src/main.js\ngo();', 1],
  ['/js/cart.js', 'go();', 1],
])('with no map, %s has only mutants of the app', async (path, code, count) => {
  const catalogue = new Catalogue();
  await catalogue.probed({ url: new URL(path, 'http://localhost'), code, mapHeader: '' });
  expect(catalogue.scripts[0]?.sites).toHaveLength(count);
});
