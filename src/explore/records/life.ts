import { plural, singular } from 'pluralize';
import { isChrome } from '../../element/look';
import { pascalCase } from '../../element/names';
import { localUrl } from '../../element/route';
import { fillIn } from '../../plan/interpret';
import type { Step, Text } from '../../plan/plan';
import { NAME, namedPage } from '../aim';
import type { AppMap, Place, RecordKind } from '../app-map';
import { checkUrl } from '../change';
import { Declined, unlessDeclined } from '../declined';
import { SOME_RECORD, type PageForm } from '../forms';
import { listsOf, mentions } from '../lists';
import type { Screens } from '../screens';
import { checkMessages, checkTexts, mostTelling, newTexts } from '../text-checks';
import type { Visitor } from '../visitor';
import { renamedDatum, tryEdit } from './edit';
import { findHome, homeHere, ownRow, type Home } from './home';
import type { Subject } from './reach';
import { tryEmpty, tryNameOnly } from './refuse';
import { tryRemove } from './remove';
import { Filling, submitUntilAccepted, type Submission } from './submit';
import { tryToggle } from './toggle';

const MOST_DETAILS = 3;

/** Follows one kind of record from its form to its deletion. */
export class Life {
  private readonly filling: Filling;
  private deleteFailed = false;

  constructor(
    private readonly visitor: Visitor,
    private readonly screens: Screens,
    private readonly map: AppMap,
    private readonly place: Place,
    private readonly form: PageForm,
    private noun: string,
  ) {
    this.filling = new Filling(place, form.key, noun);
  }

  async follow(): Promise<RecordKind> {
    const { visitor } = this;

    const submission = await submitUntilAccepted(visitor, this.filling).catch(async (error: unknown) => {
      // A record may exist although its journey met a defect or a held request.
      if (error instanceof Declined && visitor.wrote && (error.held.length || error.message.includes('defect')))
        await this.tidyUp();
      throw error;
    });
    this.nameAfterRequest(submission);
    const { kind, home } = await this.describe(submission);
    kind.refusals.push(...submission.refusals);
    if (home) await this.change(kind, home);
    else if (kind.onServer) this.leave('if it was saved: it shows in no list');
    const hasList =
      listsOf(this.place.screen.view).some((list) => !list.simple && !isChrome(list)) ||
      this.screens.all.some(({ title }) => title.toLowerCase().includes(plural(this.noun)));
    const ofExisting = [this.place.screen, this.place.screen.parent].some((screen) => screen?.record);
    kind.litters =
      kind.onServer &&
      !kind.remove &&
      (ofExisting || this.deleteFailed || (!home && (hasList || !kind.create.checks.some(({ target }) => target))));
    if (kind.litters)
      this.map.skipped.push({
        what: `a test that creates ${plural(this.noun)}`,
        why: !home
          ? 'the app accepts one and shows it in no list, so it may not be saved'
          : this.deleteFailed
            ? 'deleting one has no effect'
            : 'it could not clean up after itself',
      });
    await this.refuse(kind, home, submission);
    return kind;
  }

  /** Where the form does not say what it makes, its request may: `POST /api/tasks`. */
  private nameAfterRequest({ outcome, data }: Submission): void {
    const [request] = outcome?.step.action === 'verifyRequest' ? (outcome.step.args ?? []) : [];
    const resource = typeof request === 'string' ? /\/([a-z]{3,}s)\/?$/.exec(request)?.[1] : undefined;
    if (this.noun !== SOME_RECORD || !resource) return;
    this.noun = this.filling.noun = singular(resource);
    data.name = this.filling.nameDatum;
  }

  private async describe({
    steps,
    data,
    before,
    outcome,
    entered,
  }: Submission): Promise<{ kind: RecordKind; home?: Home }> {
    const { visitor, screens, place, noun } = this;
    const onServer = visitor.wrote;
    const after = visitor.view;
    const landed =
      screens.find(after) ?? (after.url === before.url && place.screen.kind !== 'dialog' ? place.screen : undefined);
    const naming = landed ?? namedPage(`${pascalCase(noun)}Page`, after);
    const messages = outcome?.sessionMessage ? [] : await checkMessages(visitor, before, naming);
    const checks = [...checkUrl(before, after), ...messages];
    const thanks = messages.length ? [] : await checkTexts(visitor, mostTelling(newTexts(before, after)), naming, 1);
    const atOnce = landed && (await homeHere(visitor, landed, [], noun));

    const found = await findHome(visitor, screens, place, noun);
    const home = found ?? (onServer ? undefined : atOnce);
    if (!home && !onServer) throw new Declined('submitting it created nothing');
    const row = found && ownRow(visitor)?.row;
    const typed = [...entered.values()].flatMap(({ args: [value] = [] }): Text[] => {
      const text = typeof value === 'object' && !Array.isArray(value) ? value.label : value;
      return text ? [text as Text] : [];
    });
    const details = typed.filter(
      (text) => row && mentions(row, fillIn(text, visitor.values)) && JSON.stringify(text) !== JSON.stringify(NAME),
    );
    const says = (text: Text): Step => ({ action: 'verifyTextContains', ...home?.holder, args: [text] });
    const once: Step = home?.list ? { action: 'verifyCount', ...home.holder, args: [{ exactly: 1 }] } : says(NAME);
    const shown = details.length ? details.slice(0, MOST_DETAILS).map(says) : [once];
    const kind: RecordKind = {
      noun,
      screen: home?.screen ?? place.screen,
      data: { ...data, ...renamedDatum(this.filling.bare) },
      onServer,
      litters: false,
      create: { steps, checks: home ? checks : [...checks, ...thanks] },
      find: found?.find,
      landsThere:
        !!atOnce &&
        atOnce.screen === home?.screen &&
        (!onServer || (home.find.length === home.screen.path.length && outcome?.step.action === 'verifyRequest')),
      holder: home?.holder,
      shown: home ? shown : [],
      toggles: [],
      refusals: [],
    };
    visitor.use(kind.data);
    return { kind, home };
  }

  private subjectAt(home: Home, goHome: () => Promise<void>): Subject {
    return { visitor: this.visitor, screens: this.screens, noun: this.noun, home, goHome };
  }

  private async change(kind: RecordKind, home: Home): Promise<void> {
    const { visitor } = this;
    const createAgain = async (): Promise<void> => {
      await visitor.begin();
      visitor.use(kind.data);
      await visitor.follow(kind.create.steps);
    };
    // What lives in the browser is simply made again, in a fresh context.
    const subject = this.subjectAt(home, async () => {
      if (!kind.onServer) await createAgain();
      if (kind.onServer || !kind.landsThere) await visitor.follow(home.find);
    });
    const mayToggle =
      ownRow(visitor) &&
      visitor.view.elements.some(
        (at) =>
          at.row === ownRow(visitor)?.row.ref &&
          (at.states.checked ?? at.states.pressed ?? at.role === 'button') &&
          !/select/i.test(at.hint),
      );
    kind.edit = await tryEdit(subject);
    kind.remove = await tryRemove(subject);
    if (kind.onServer && kind.remove && mayToggle) await unlessDeclined(createAgain());
    if (!kind.onServer || mayToggle) kind.toggles = (await unlessDeclined(tryToggle(subject))) ?? [];
    if (!kind.onServer) return;
    if (!kind.remove) await this.tidyUp(home);
    else if (mayToggle) await this.removeAgain(kind, home);
  }

  private async refuse(kind: RecordKind, home: Home | undefined, { entered }: Submission): Promise<void> {
    const { visitor, filling } = this;
    const empty = await tryEmpty(visitor, filling, this.form, home, kind.onServer);
    if (empty === 'accepted') this.map.leftBehind.push({ what: `an empty ${this.noun}`, where: kind.screen.url });
    else if (empty) kind.refusals.unshift(empty);
    if (empty || entered.size < 2 || !home || (kind.onServer && !kind.remove)) return;
    const partial = await tryNameOnly(visitor, filling);
    if (partial === 'accepted' && kind.onServer) await this.removeAgain(kind, home);
    else if (partial && partial !== 'accepted') kind.refusals.unshift(partial);
  }

  private async removeAgain({ remove }: RecordKind, home: Home): Promise<void> {
    this.visitor.tolerant = true;
    const removed = await unlessDeclined(
      this.visitor.follow([...home.find, ...(remove?.steps ?? [])]).then(() => true),
    );
    if (!removed) this.leave('deleting it failed');
  }

  /** Removes the record by any way there is, whatever defects lie on that way. */
  private async tidyUp(known?: Home): Promise<void> {
    const { visitor } = this;
    visitor.tolerant = true;
    const home = known ?? (await unlessDeclined(findHome(visitor, this.screens, this.place, this.noun)));
    const subject = home && this.subjectAt(home, () => visitor.follow(home.find));
    const removed = subject && (await tryRemove(subject));
    this.deleteFailed = !removed && !!subject?.deleteFailed;
    if (!removed)
      this.leave(
        this.deleteFailed ? 'the app accepted its deletion and still lists it' : 'no way to delete it was found',
      );
  }

  private leave(why: string): void {
    const what = `the ${this.noun} "${this.visitor.values.name}" (${why})`;
    this.map.leftBehind.push({ what, where: localUrl(this.place.screen.view.url) });
  }
}
