import { inFront } from '../element/look';
import type { PageElement, View } from '../element/view';
import { vocabulary } from '../element/words';
import { soundsLikeSigningOut } from '../guard/meaning';

export const soundsLikeSigningIn = vocabulary(
  'login, log in, log on, logon, signin, sign in, sign on, anmelden, einloggen, connexion, se connecter, iniciar sesión, entrar, ログイン',
);
export const soundsLikeSigningUp = vocabulary(
  'signup, sign up, register, registration, create account, create an account, join',
);
const soundsLikeUser = vocabulary('user, username, email, e mail, mail, login, account, identifier');
const soundsLikeGoingOn = vocabulary('next, continue, submit, enter, go, weiter, suivant');
const soundsLikeAnotherWay = vocabulary('with, sso, forgot, reset, show, reveal, cancel, close, back, passkey, link');
const soundsLikeConsent = vocabulary('cookie, cookies, consent');
const soundsLikeDeclining = vocabulary('reject, decline, necessary, essential, deny');
const soundsLikeAgreeing = vocabulary('accept, agree, allow, ok, got it');

export interface SignInForm {
  /** Missing in the second of two steps. */
  user?: PageElement;
  /** Missing in the first of two steps. */
  password?: PageElement;
  submit?: PageElement;
}

function submitOf(elements: PageElement[], field: PageElement): PageElement | undefined {
  const after = elements.slice(elements.indexOf(field));
  const buttons = after.filter(
    (at) =>
      at.kind === 'control' && !at.href && !soundsLikeAnotherWay(at.name, at.hint) && !soundsLikeSigningUp(at.name),
  );
  return (
    buttons.find((at) => at.submits && at.form === field.form) ??
    buttons.find((at) => soundsLikeSigningIn(at.name) || soundsLikeGoingOn(at.name))
  );
}

/** `expected`: a sign-in was asked for, so a lone name field is its first step. */
export function findSignInForm(view: View, expected = false): SignInForm | undefined {
  const elements = inFront(view);
  const typed = elements.filter(
    (at) => /^(text|email|tel|password)$/.test(at.field?.type ?? '') && !at.field?.readOnly && !at.disabled,
  );
  for (const password of typed.filter((at) => at.field?.type === 'password')) {
    const together = typed.filter((at) => at.form === password.form);
    const submit = submitOf(elements, password);
    const passwords = together.filter((at) => at.field?.type === 'password');
    if (passwords.length > 1 || together.length > 3) continue;
    if (elements.some((at) => at.form === password.form && at.submits && soundsLikeSigningUp(at.name)) && !submit)
      continue;
    const user = typed
      .slice(0, typed.indexOf(password))
      .findLast((at) => at.form === password.form || soundsLikeUser(at.name, at.hint));
    return { user, password, submit };
  }
  const headings = elements.filter((at) => at.level).map((at) => at.text);
  if (!expected && !soundsLikeSigningIn(new URL(view.url).pathname, new URL(view.url).hash, view.title, ...headings))
    return undefined;
  const user = typed.find(
    (at) => at.field?.type === 'email' || soundsLikeUser(at.name, at.hint, at.field?.autocomplete),
  );
  return user && typed.filter((at) => at.form === user.form).length === 1
    ? { user, submit: submitOf(elements, user) }
    : undefined;
}

/** The link or button that leads to the sign-in form. */
export function findWayIn(view: View): PageElement | undefined {
  const controls = inFront(view).filter((at) => at.kind === 'control' && !at.disabled);
  return (
    controls.find((at) => soundsLikeSigningIn(at.name)) ??
    controls.find((at) => soundsLikeSigningIn(at.hint, at.href && new URL(at.href).pathname))
  );
}

export function isWayOut({ kind, name, hint, href }: PageElement): boolean {
  return kind === 'control' && soundsLikeSigningOut(name || hint, href?.replace(/\?.*/, ''));
}

/** The button that closes a cookie banner, and agrees to as little as it can. */
export function findConsentButton(view: View): PageElement | undefined {
  const notice = view.elements.findIndex((at) => at.kind !== 'control' && !at.row && soundsLikeConsent(at.text));
  if (notice < 0) return undefined;
  const buttons = view.elements.slice(notice, notice + 12).filter((at) => at.role === 'button');
  return buttons.find((at) => soundsLikeDeclining(at.name)) ?? buttons.find((at) => soundsLikeAgreeing(at.name));
}
