import { localUrl } from '../element/route';
import type { Step } from '../plan/plan';
import { AchillesError } from '../project/errors';
import type { AppMap, Screen } from './app-map';
import { checkHeading, checkSomeRow } from './change';
import { Declined, unlessDeclined } from './declined';
import type { Screens } from './screens';
import {
  checkSignedIn,
  dismissCookieBanner,
  isSignInWall,
  looksSignedOut,
  reachSignInForm,
  signIn,
} from './signing-in';
import { checkTexts, mostTelling, newTexts } from './text-checks';
import type { Visitor } from './visitor';

const bareHost = ({ hostname }: URL): string => hostname.replace(/^www\./, '');

/** Opens the app. A redirect to HTTPS or to `www` moves the app's address; one to any other host is not followed. */
async function open(visitor: Visitor): Promise<Step> {
  const { rules } = visitor.shared;
  const step: Step = { action: 'navigateTo', args: [localUrl(rules.app.href)] };
  await visitor.begin({ signedOut: true });
  try {
    await visitor.perform({ ...step, intent: 'sign-in' });
    return step;
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    const away = error.held.find(({ request }) => request.type === 'page' && request.method === 'GET')?.request.url;
    const upgraded =
      away &&
      away.origin !== rules.app.origin &&
      bareHost(away) === bareHost(rules.app) &&
      away.port === rules.app.port;
    if (upgraded && (away.protocol === 'https:' || rules.app.protocol === 'http:')) {
      rules.app = new URL(localUrl(rules.app.href), away.origin);
      return open(visitor);
    }
    if (away && away.origin !== rules.app.origin) {
      throw new AchillesError(
        'SIGN_IN_FAILED',
        `${rules.app.href} redirects to ${away.origin}.`,
        'If that is the app\'s sign-in provider, list it under "origins" in achilles.config.json.',
      );
    }
    if (!/net::|answered \d|navigateTo|cannot be read/.test(error.message)) return step;
    throw new AchillesError(
      'APP_UNREACHABLE',
      `${rules.app.href} does not answer with a page (${error.message.replace('it meets a defect: ', '')}).`,
      error.message.includes('SSL_PROTOCOL')
        ? 'The port does not speak HTTPS. Try http://.'
        : 'Start the app, or check the URL.',
      { cause: error },
    );
  }
}

async function enterApp(
  visitor: Visitor,
  screens: Screens,
  map: AppMap,
  start: Step,
  signInUrl?: string,
): Promise<void> {
  const { shared } = visitor;
  const reach = await reachSignInForm(visitor, signInUrl);
  if (!reach) {
    map.skipped.push({
      what: 'signing in',
      why: 'no sign-in form was found; name its page as "signInUrl" in achilles.config.json',
    });
    return;
  }
  const signedOut = visitor.view;
  const session = await signIn(visitor, [start, ...map.arrival, ...reach]);
  const signedIn = visitor.view;
  shared.rules.signingIn = { kinds: shared.rules.signingIn?.kinds ?? new Set(), done: true };
  const { screen } = screens.recognise(signedIn, { path: [start] });
  session.checks = await checkSignedIn(visitor, signedOut, session, screen);
  map.signIn = session;
  shared.state = await visitor.context.storageState({ indexedDB: true });

  // The URL that was given may be the sign-in page itself, and then the app starts where the sign-in led.
  const landing: Step = { action: 'navigateTo', args: [localUrl(signedIn.url)] };
  for (const perTab of [[], [...session.reach, ...session.enter]]) {
    shared.perTab = perTab;
    session.perTest = perTab.length > 0;
    for (const step of [start, landing]) {
      await visitor.begin({ fresh: true });
      visitor.tolerant = true;
      await visitor.perform(step);
      if (looksSignedOut(visitor.view, signedIn)) continue;
      if (step === landing || screens.find(visitor.view) !== screen) screen.path = [landing];
      if (step === landing) start.args = landing.args;
      session.reach[0] = { ...start, args: [localUrl(shared.rules.app.href)], intent: 'sign-in' };
      return;
    }
    shared.state = undefined;
  }
  throw new AchillesError(
    'SIGN_IN_FAILED',
    'The app forgets the sign-in whenever a page is loaded.',
    'Achilles needs a session that survives a reload.',
  );
}

/** Opens the app, signs in where a login is given, and returns the screens from which exploring starts. */
export async function arrive(visitor: Visitor, screens: Screens, map: AppMap, signInUrl?: string): Promise<Screen[]> {
  const { shared } = visitor;
  const start = await open(visitor);
  // A defect on these pages spoils the journeys that meet it, and is no reason not to sign in.
  visitor.tolerant = 'defects';
  map.arrival = (await unlessDeclined(dismissCookieBanner(visitor))) ?? [];
  if (map.arrival.length) shared.state = await visitor.context.storageState({ indexedDB: true });

  if (shared.rules.credentials) {
    await enterApp(visitor, screens, map, start, signInUrl).catch((error: unknown) => {
      if (!(error instanceof Declined)) throw error;
      const remedy = error.held.length
        ? 'If that host belongs to the app, list it under "origins" in achilles.config.json.'
        : 'Check that the sign-in works in a browser.';
      throw new AchillesError('SIGN_IN_FAILED', `Cannot sign in: ${error.message}.`, remedy, { cause: error });
    });
  } else if (isSignInWall(visitor.view)) {
    throw new AchillesError(
      'SIGN_IN_FAILED',
      'The app asks for a sign-in, and no login is given.',
      'Put E2E_USER and E2E_PASSWORD in .env.',
    );
  }

  await visitor.begin({ fresh: true });
  visitor.tolerant = true;
  await visitor.perform(start);
  const { screen } = screens.recognise(visitor.view, { path: [start] });
  const heading = await checkHeading(visitor, undefined, screen);
  const row = await checkSomeRow(visitor, screen);
  const texts = await checkTexts(
    visitor,
    mostTelling(newTexts(undefined, visitor.view)),
    screen,
    2 - heading.length - row.length,
  );
  map.start = [start, ...heading, ...row, ...(heading.length ? [] : texts)];
  return screens.all;
}
