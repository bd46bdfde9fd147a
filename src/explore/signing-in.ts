import { inFront, isChrome } from '../element/look';
import { localUrl } from '../element/route';
import type { View } from '../element/view';
import { isAppOrigin, mayWrite } from '../guard/policy';
import { PASSWORD, USER, type Step, type Text } from '../plan/plan';
import { AchillesError } from '../project/errors';
import { findConsentButton, findSignInForm, findWayIn, isWayOut, type SignInForm } from '../sign-in/recognise';
import { aimAt, mustAimAt, namedPage } from './aim';
import type { Attempt, Screen, SignIn } from './app-map';
import { checkHeading, checkUrl } from './change';
import { controlsIn, keyOf } from './controls';
import { Declined } from './declined';
import { checkMessages, checkTexts, mostTelling, newTexts } from './text-checks';
import type { Visitor } from './visitor';

/** A page with a password field and fewer links than this has nothing else to offer. */
const FEWEST_LINKS_OF_CONTENT = 8;

export async function dismissCookieBanner(visitor: Visitor): Promise<Step[]> {
  const button = findConsentButton(visitor.view);
  const aim = button && (await aimAt(visitor, button, namedPage('CookieBanner', visitor.view)));
  return aim ? [(await visitor.perform({ action: 'click', ...aim, intent: 'sign-in' })).step] : [];
}

export function isSignInWall(view: View): boolean {
  return !!findSignInForm(view) && inFront(view).filter(({ href }) => href).length < FEWEST_LINKS_OF_CONTENT;
}

/** From the open start page to the sign-in form, if the app has one. */
export async function reachSignInForm(visitor: Visitor, signInUrl: string | undefined): Promise<Step[] | undefined> {
  const steps: Step[] = [];
  if (signInUrl)
    steps.push((await visitor.perform({ action: 'navigateTo', args: [signInUrl], intent: 'sign-in' })).step);
  for (let clicks = 0; !findSignInForm(visitor.view, steps.length > 0); clicks++) {
    const wayIn = findWayIn(visitor.view);
    if (!wayIn || clicks === 2) return undefined;
    const aim = await mustAimAt(visitor, wayIn, namedPage('Navigation', visitor.view));
    steps.push((await visitor.perform({ action: 'click', ...aim, intent: 'sign-in' })).step);
  }
  return steps;
}

/** Fills and submits the form, in one step or two. */
async function enter(visitor: Visitor, user: Text, password: Text): Promise<{ steps: Step[]; before: View }> {
  const steps: Step[] = [];
  const page = namedPage('SignInPage', visitor.view);
  let before = visitor.view;
  const submit = async (form: SignInForm): Promise<void> => {
    let last;
    for (const [field, value] of [
      [form.user, user],
      [form.password, password],
    ] as const) {
      if (!field || (value === user && steps.length)) continue;
      last = await mustAimAt(visitor, field, page);
      steps.push((await visitor.perform({ action: 'fill', ...last, args: [value], intent: 'sign-in' })).step);
    }
    const button = findSignInForm(visitor.view, true)?.submit;
    const aim = button && (await aimAt(visitor, button, page));
    before = visitor.view;
    const step: Step = aim ? { action: 'click', ...aim } : { action: 'press', ...last, args: ['Enter'] };
    steps.push((await visitor.perform({ ...step, intent: 'sign-in' })).step);
  };
  const first = findSignInForm(visitor.view, true);
  if (!first) throw new Declined('the sign-in form is not there after a reload');
  await submit(first);
  const second = first.password ? undefined : findSignInForm(visitor.view);
  if (second?.password) await submit(second);
  return { steps, before };
}

function refusalIn(visitor: Visitor, before: View): string {
  const fresh = newTexts(before, visitor.view);
  return (fresh.find(({ message }) => message) ?? mostTelling(fresh)[0])?.text ?? '';
}

/** Signs in from the open form. It tries once, so that a wrong password locks nobody out. */
export async function signIn(visitor: Visitor, reach: Step[]): Promise<SignIn> {
  const signedOut = visitor.view;
  const { steps, before } = await enter(visitor, USER, PASSWORD);
  const { view } = visitor;
  const stillAsks = steps.every(({ args }) => args?.[0] !== PASSWORD) || !!findSignInForm(view)?.password;
  if (stillAsks || (newTexts(before, view).some(({ message }) => message?.error) && findWayIn(view))) {
    const said = refusalIn(visitor, before);
    const problem = `The app refused the sign-in at ${localUrl(signedOut.url)}${said ? `: "${said}"` : '.'}`;
    throw new AchillesError(
      'SIGN_IN_FAILED',
      problem,
      'Check E2E_USER and E2E_PASSWORD in .env or in the environment.',
    );
  }
  return { reach, enter: steps, checks: [], perTest: false };
}

/** What shows that the sign-in worked: the way out, else what is new, and the form gone. */
export async function checkSignedIn(
  visitor: Visitor,
  signedOut: View,
  signIn: SignIn,
  screen: Screen,
): Promise<Step[]> {
  const wayOut = visitor.view.elements.find(isWayOut);
  const aim = wayOut && (await aimAt(visitor, wayOut, screen, wayOut.name ? {} : { name: 'signOutButton' }));
  const heading = await checkHeading(visitor, signedOut, screen);
  const fresh =
    heading.length || aim ? [] : await checkTexts(visitor, mostTelling(newTexts(signedOut, visitor.view)), screen, 1);
  const field = signIn.enter.find(({ args }) => args?.[0] === PASSWORD)?.target;
  const gone: Step[] = aim ? [{ action: 'verifyPresence', ...aim }] : [{ action: 'verifyAbsence', target: field }];
  return [...checkUrl(signedOut, visitor.view), ...heading, ...fresh, ...gone];
}

/** Whether the page asks for a sign-in that it did not ask for in `signedIn`. */
export function looksSignedOut(view: View, signedIn: View): boolean {
  return (!!findSignInForm(view) && !findSignInForm(signedIn)) || (!!findWayIn(view) && !findWayIn(signedIn));
}

export async function tryWrongPassword(visitor: Visitor, { reach }: SignIn): Promise<SignIn['wrongPassword']> {
  await visitor.begin({ signedOut: true });
  await visitor.follow(reach);
  const data = { name: { unique: 'nobody' }, password: { unique: 'wrong' } };
  visitor.use(data);
  const byEmail = visitor.shared.rules.credentials?.user.includes('@');
  const { steps, before } = await enter(visitor, byEmail ? [{ ref: 'name' }, '@example.com'] : [{ ref: 'name' }], [
    { ref: 'password' },
  ]);
  const page = namedPage('SignInPage', before);
  const form = findSignInForm(visitor.view, true);
  const field = form?.password ?? form?.user;
  if (!field) throw new Declined('a made-up user got past the form');
  const messages = await checkMessages(visitor, before, page);
  const said = messages.length
    ? messages
    : await checkTexts(visitor, mostTelling(newTexts(before, visitor.view)), page, 1);
  if (!said.length) throw new Declined('the app shows no message for it');
  return {
    steps: [...reach, ...steps],
    checks: [...said, { action: 'verifyPresence', ...(await mustAimAt(visitor, field, page)) }],
    data,
  };
}

/** Signs out of a session of its own. `opening` shows the control, where a menu hides it. */
export async function trySignOut(visitor: Visitor, signIn: SignIn, home: Screen, opening: Step[]): Promise<Attempt> {
  const { rules } = visitor.shared;
  if (!mayWrite(rules.app, rules)) throw new Declined('signing out writes to a host that is not this machine');
  await visitor.begin({ signedOut: true });
  await visitor.follow([...signIn.reach, ...signIn.enter, ...opening]);
  const before = visitor.view;
  const wayOut = controlsIn(before).find(isWayOut);
  if (!wayOut) throw new Declined('no control for it was found');
  const steps = [
    ...opening,
    (
      await visitor.perform(
        { action: 'click', ...(await mustAimAt(visitor, wayOut, home)), intent: 'sign-out' },
        { agree: true },
      )
    ).step,
  ];
  const confirm = controlsIn(visitor.view).find((at) => isWayOut(at) && keyOf(at) !== keyOf(wayOut) && !isChrome(at));
  const page = namedPage('SignInPage', visitor.view);
  if (confirm)
    steps.push(
      (await visitor.perform({ action: 'click', ...(await mustAimAt(visitor, confirm, page)), intent: 'sign-out' }))
        .step,
    );

  const asksToSignIn = async (): Promise<Step[]> => {
    const form = findSignInForm(visitor.view);
    const field = form?.user ?? form?.password;
    const sign = field ?? findWayIn(visitor.view);
    const aim =
      sign &&
      isAppOrigin(new URL(visitor.view.url), rules) &&
      (await aimAt(visitor, sign, field ? page : namedPage('Navigation', before)));
    return aim ? [{ action: 'verifyPresence', ...aim }] : [];
  };
  const heading = await checkHeading(visitor, before, page);
  const now = heading.length ? heading : await asksToSignIn();
  await visitor.follow(home.path.map((step) => ({ ...step, intent: 'sign-out' })));
  const later = await asksToSignIn();
  if (!later.length) throw new Declined('the app does not ask for a sign-in afterwards');
  return {
    steps: [...steps, ...now, ...home.path.map((step): Step => ({ ...step, intent: 'sign-out' }))],
    checks: later,
  };
}
