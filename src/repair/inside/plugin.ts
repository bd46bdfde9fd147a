// Runs in the worker. It records what each locator finds and, where one is broken, carries the test on with a mended one.
import { join } from 'node:path';
import type { BrowserContext, Frame } from '@playwright/test';
import { describeElement, type Effect, type Printed } from '../../element/fingerprint';
import { steadyText, withoutTyped } from '../../element/steady';
import { digest } from '../../project/digest';
import type { Selector } from '../../repository/address';
import { linksOf, watchLocators } from '../../runner/inside/links';
import { tell } from '../../runner/inside/parent';
import type { LocatorCall, Plugin } from '../../runner/inside/plugin';
import { run } from '../../runner/inside/run';
import { aside } from '../../runner/inside/wire';
import { isLikerARival, otherEffect } from '../identify';
import { lookUp, testKey, type Known } from '../known';
import type { Absence, Decline, Heal, Message, Orders, Use } from '../messages';
import { pathOf, type Changes } from '../source/path';
import { Effects } from './effects';
import { codeOfPieces, sightOf } from './record';
import { rescue, type Rescue } from './rescue';
import { Scene } from './scene';

const HAS_EFFECT = /^(click|dblclick|tap|check|uncheck|press|selectOption)$/;
const READS_TEXT = /^(to\.(have|contain)\.text|to\.have\.accessible|textContent|innerText|evalOnSelector)/;
/** A call that took this long in the green run is waited out in full. */
const SLOW_MS = 1500;

function expectsNothing({ method, params }: LocatorCall): boolean {
  if (method === 'waitForSelector') return params.state === 'hidden' || params.state === 'detached';
  if (method === 'to.have.count') return (params.expectedNumber === 0) !== Boolean(params.isNot);
  return params.isNot
    ? /^to\.be\.(visible|attached)$|\.array$/.test(method)
    : /^to\.be\.(hidden|detached)$/.test(method);
}

/** One call, with all that is known of it. */
interface Turn {
  call: LocatorCall;
  scene: Scene;
  known?: Known;
  use: Pick<Use, 'selector' | 'uses' | 'pieces' | 'at'>;
  absence: Absence;
}

class Repairer implements Plugin {
  private readonly changes: Map<string, Selector>;
  private readonly typed: string[] = [];
  private readonly effects = new Effects(this.typed);
  private readonly occurrences = new Map<string, number>();
  private readonly probed = new Set<string>();
  private readonly looked = new Map<string, number>();
  private found: Omit<Extract<Message, { type: 'test' }>, 'type' | 'errors'> = { uses: [], heals: [], absences: [] };
  private lastFrame?: Frame;

  constructor(private readonly orders: Orders) {
    this.changes = new Map(orders.changes);
  }

  adopt(context: BrowserContext): void {
    context.on('page', watchLocators).pages().forEach(watchLocators);
    this.effects.listenTo(context);
  }

  async call(call: LocatorCall): Promise<unknown> {
    const turn = this.turnOf(call);
    const { scene, known } = turn;
    const patient = known?.slow;
    if (run.test?.hasFailed) return call.send(scene.selector(this.changes));
    if (expectsNothing(call)) {
      this.found.absences.push(turn.absence);
      const result = await call
        .send(this.selectorFor(turn), patient)
        .catch((error: unknown) =>
          this.fail(turn, { why: 'value', detail: 'it finds something, and the test expects nothing' }, error),
        );
      await aside(() => this.record(turn, 0));
      return result;
    }
    return call.kind === 'assertion' ? this.assert(turn) : this.act(turn);
  }

  async look(call: LocatorCall): Promise<string> {
    const turn = this.turnOf(call, false);
    const looks = (this.looked.get(turn.use.at) ?? 0) + 1;
    this.looked.set(turn.use.at, looks);
    if (looks === 1) await this.prepare(this.turnOf(call, true, turn.absence.links));
    return this.selectorFor(turn);
  }

  pause(): Promise<void> {
    return aside(async () => {
      await this.effects.end();
      await this.probe();
    });
  }

  endTest(): void {
    void this.effects.end(false);
    tell({
      type: 'plugin',
      message: { type: 'test', ...this.found, errors: [...new Set(this.effects.errors.splice(0))] } satisfies Message,
    });
    this.found = { uses: [], heals: [], absences: [] };
    this.typed.length = 0;
    this.occurrences.clear();
    this.looked.clear();
  }

  private turnOf(call: LocatorCall, counts = true, given = linksOf(call.selector)): Turn {
    const links = given ?? [{ method: 'locator', args: [call.selector], stack: call.frames }];
    const { files, known } = this.orders;
    const scene = new Scene(call.frame, pathOf(links, files, Boolean(given)), this.typed);
    const selector = this.blank(call.selector);
    const occurrence = (this.occurrences.get(selector) ?? 0) + 1;
    if (counts) this.occurrences.set(selector, occurrence);
    const use = `${testKey(run.test?.id ?? '')}#${occurrence}`;
    this.lastFrame = call.frame;
    return {
      call,
      scene,
      known: lookUp(known, { selector, route: this.effects.routeOf(call.frame), use }),
      use: {
        selector,
        uses: [use],
        pieces: scene.path.pieces.map(({ key }) => key),
        at: `${call.place?.file}:${call.place?.line} ${call.method}`,
      },
      absence: { selector, links, isCall: Boolean(given), place: call.place, files },
    };
  }

  private blank(text: string): string {
    return steadyText(withoutTyped(text, this.typed));
  }

  private selectorFor({ call, scene, use }: Turn): string {
    if (!use.pieces.some((key) => this.changes.has(key))) return call.selector;
    tell({ type: 'plugin', message: { type: 'trying' } satisfies Message });
    return scene.selector(this.changes);
  }

  /** Whether the locator finds something other than what it used to. */
  private async strays({ call, scene, known }: Turn): Promise<boolean> {
    const refs = await scene.refs(this.changes);
    if (!refs.length || (refs.length > 1 && call.params.strict === true)) return true;
    const [old] = known?.found ?? [];
    const frame = await scene.frame(this.changes);
    if (!known || !old || !frame || known.count > 1) return false;
    const [{ print } = { print: old }] = await scene.prints(frame, refs.slice(0, 1));
    return isLikerARival(known, print);
  }

  /** Waits for the element, mends the locator if need be, and records what it finds. */
  private async prepare(turn: Turn): Promise<{ use?: Use; rescued?: Rescue }> {
    const { call, known } = turn;
    const waits = call.kind !== 'read' || (call.params.strict === true && !call.method.startsWith('is'));
    const began = Date.now();
    if (known ? known.count > 0 : waits && call.kind !== 'assertion')
      await call.appears(this.selectorFor(turn), known?.slow || !this.orders.rescues);
    return aside(async () => {
      const mayRescue = this.orders.rescues && (known ? known.count > 0 : waits && call.kind !== 'assertion');
      const rescued = mayRescue && (await this.strays(turn)) ? await this.rescue(turn) : undefined;
      return { rescued, use: await this.record(turn, Date.now() - began) };
    });
  }

  private async act(turn: Turn): Promise<unknown> {
    const { call, scene, known } = turn;
    const { use, rescued } = await this.prepare(turn);
    if (call.kind === 'action') await aside(() => this.effects.end());
    if (call.kind === 'action' && call.method !== 'press' && typeof call.typed === 'string')
      this.typed.push(call.typed);
    const isMended = turn.use.pieces.some((key) => this.changes.has(key));
    const vouched = rescued && 'changes' in rescued ? rescued : { anchored: true, sameWords: true };
    const frame = await aside(() => scene.frame(this.changes));
    if (use && frame && HAS_EFFECT.test(call.method))
      await aside(() =>
        this.effects.begin(frame, (effect) =>
          this.judgeEffect(
            turn,
            use,
            effect,
            isMended && known?.effect ? otherEffect(known.effect, effect, vouched) : undefined,
          ),
        ),
      );
    const strayed = rescued && 'declined' in rescued ? rescued.declined : undefined;
    try {
      return await call.send(this.selectorFor(turn), known?.slow);
    } catch (error) {
      const [ref] = await aside(() => scene.refs(this.changes));
      const obstacle =
        ref &&
        (await aside(async () =>
          frame?.evaluate((wanted) => window.__achilles?.obstacleTo(wanted), ref).catch(() => undefined),
        ));
      return this.fail(
        turn,
        strayed ?? { why: 'blocked', detail: obstacle ? `it is ${obstacle}` : 'it is there, and the action fails' },
        error,
      );
    }
  }

  private async assert(turn: Turn): Promise<unknown> {
    const { call, known } = turn;
    const began = Date.now();
    const differs = { why: 'value' as const, detail: 'the element is there, and its value is another' };
    const result = await call.send(this.selectorFor(turn), known?.slow).catch(async (error: unknown) => {
      const rescued = this.orders.rescues ? await aside(() => this.rescue(turn)) : undefined;
      if (!rescued || !('changes' in rescued))
        return this.fail(turn, rescued && 'declined' in rescued ? rescued.declined : differs, error);
      return call.send(this.selectorFor(turn), known?.slow).catch((again: unknown) => this.fail(turn, differs, again));
    });
    await aside(() => this.record(turn, Date.now() - began));
    return result;
  }

  private async rescue({ call, scene, known }: Turn): Promise<Rescue> {
    const isAssertion = call.kind !== 'action';
    // Earlier changes to these pieces were made for another page, and have not held here.
    const start = new Map([...this.changes].filter(([key]) => !scene.path.pieces.some((piece) => piece.key === key)));
    const need = { known, isAssertion, blind: isAssertion && READS_TEXT.test(call.method) };
    let rescued = await rescue(scene, this.changes, need);
    if ('declined' in rescued && rescued.declined.why === 'unwritable' && start.size < this.changes.size)
      rescued = await rescue(scene, start, need);
    if ('changes' in rescued) this.keep(scene, rescued.changes, { known, found: rescued.found, place: call.place });
    return rescued;
  }

  private keep(
    scene: Scene,
    changes: Changes,
    about: { known?: Known; found: Printed[] } & Pick<Heal, 'place' | 'absence'>,
  ): void {
    const { known, found, ...rest } = about;
    const codes = codeOfPieces(scene, new Map(), (text) => this.blank(text));
    const changed = scene.path.pieces.flatMap((piece, index) => {
      const selector = changes.get(piece.key);
      return selector && selector !== this.changes.get(piece.key)
        ? { key: piece.key, code: codes[index] ?? '', selector, edits: piece.edits(selector) ?? [] }
        : [];
    });
    for (const { key, selector } of changed) this.changes.set(key, selector);
    const [old, now] = [known?.found[0], found[0]?.print];
    this.found.heals.push({
      ...rest,
      changes: changed,
      before: old ? describeElement(old) : 'not recorded',
      after: now ? describeElement(now) : '',
    });
  }

  private judgeEffect(turn: Turn, use: Use, effect: Effect, problem?: string): void {
    use.effect = effect;
    if (problem && this.found.decline?.why !== 'effect')
      this.found.decline = this.declineOf(turn, {
        why: 'effect',
        detail: `the likest element does something else: ${problem}`,
      });
  }

  private declineOf({ call, scene, known }: Turn, reason: Pick<Decline, 'why' | 'detail'>): Decline {
    const [old] = known?.found ?? [];
    return {
      ...reason,
      locator: this.blank(String(scene.locator(new Map()))),
      before: old && describeElement(old),
      place: call.place,
    };
  }

  /** The test may catch the error, so only the last failure of a test that fails is its cause. */
  private async fail(turn: Turn, reason: Pick<Decline, 'why' | 'detail'>, error: unknown): Promise<never> {
    if (this.found.decline?.why === 'effect' || !this.orders.rescues) throw error;
    const screenshot = join(this.orders.folder, `${digest([run.test?.id])}.png`);
    const taken = await aside(() => turn.call.frame.page().screenshot({ path: screenshot, timeout: 3000 })).catch(
      () => undefined,
    );
    this.found.decline = { ...this.declineOf(turn, reason), screenshot: taken && screenshot };
    throw error;
  }

  private async record({ call, scene, use }: Turn, ms: number): Promise<Use> {
    const sight = await sightOf(scene, this.changes);
    const isChanged = use.pieces.some((key) => this.changes.has(key));
    const mended = isChanged && (await scene.refs(new Map())).join() !== (await scene.refs(this.changes)).join();
    const recorded = {
      ...use,
      ...sight,
      mended,
      route: this.effects.routeOf(call.frame),
      code: codeOfPieces(scene, this.changes, (text) => this.blank(text)),
      slow: ms > SLOW_MS || undefined,
    };
    this.found.uses.push(recorded);
    await this.probe();
    return recorded;
  }

  /** Tries each absence check's locator on this page. Where it used to find something and no longer does, it is mended. */
  private async probe(): Promise<void> {
    const frame = this.lastFrame?.page().mainFrame();
    if (!frame || frame.page().isClosed()) return;
    const route = this.effects.routeOf(frame);
    for (const { selector, links, isCall, place, files } of this.orders.probes.filter(
      (probe) => !this.probed.has(probe.selector),
    )) {
      const scene = new Scene(frame, pathOf(links, files, isCall), this.typed);
      const known = this.orders.known.find(
        (entry) => entry.sighting && entry.selector === selector && entry.route === route,
      );
      if (known && this.orders.rescues && !(await scene.refs(this.changes)).length) {
        const rescued = await rescue(scene, this.changes, { known, isAssertion: true, blind: false });
        if ('changes' in rescued)
          this.keep(scene, rescued.changes, { known, found: rescued.found, place, absence: selector });
      }
      const sight = await sightOf(scene, this.changes);
      if (!sight.count) continue;
      this.probed.add(selector);
      const code = codeOfPieces(scene, this.changes, (text) => this.blank(text));
      this.found.uses.push({
        ...sight,
        selector,
        route,
        code,
        sighting: true,
        uses: [`${testKey(run.test?.id ?? '')}#0`],
        pieces: [],
        at: '',
      });
    }
  }
}

export function plugin(orders: Orders): Plugin {
  return new Repairer(orders);
}
