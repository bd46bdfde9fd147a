import { singular } from 'pluralize';
import { headline, inFront, isChrome } from '../element/look';
import { labelOf } from '../element/names';
import { ANY_ID, routeOf } from '../element/route';
import type { Form, PageElement, View } from '../element/view';
import { vocabulary, wordsOf } from '../element/words';
import {
  isAboutAccount,
  soundsDestructive,
  soundsLikeCreating,
  soundsLikeEditing,
  soundsLikeSettings,
} from '../guard/meaning';
import { layersOf } from '../plan/plan';
import { soundsLikeSigningIn, soundsLikeSigningUp } from '../sign-in/recognise';
import { pathTo, type Place } from './app-map';

const soundsLikeSearching = vocabulary(
  'search, filter, find, query, q, lookup, suche, suchen, rechercher, buscar, 検索, 搜索',
);
const soundsLikeSubmitting = vocabulary(
  'save, add, create, submit, send, post, ok, done, update, apply, confirm, place, go, search, find',
);
const soundsLikeLeaving = vocabulary('cancel, close, back, another, continue editing, preview, draft');
const soundsLikeRevising = vocabulary('changes, commit, fork, upload, import, transfer');
const soundsLikeOldPassword = vocabulary('current, old, existing');
const soundsLikeAccess = vocabulary(
  'token, tokens, api key, api keys, ssh, gpg, deploy key, webhook, webhooks, authentication, oauth, oauth2, sso, ldap, ' +
    'invite, invitation, two factor, 2fa, mirror, migrate',
);
const NOT_TYPED = /^(checkbox|radio|select|picker|file|range|color)$/;
/** A value in one of these says that the form shows something that exists. Numbers and dates often have defaults. */
const NAMING_TYPE = /^(text|email|url|tel|textarea|editor)$/;

export interface PageForm {
  /** Equal for the same form after a reload. */
  key: string;
  form: Form;
  fields: PageElement[];
  typed: PageElement[];
  submit?: PageElement;
}

export function fieldKey({ field, name }: PageElement): string {
  return field?.key || name;
}

function isAloneInRow(button: PageElement, elements: PageElement[]): boolean {
  return elements.every((at) => at.row !== button.row || at.kind === 'control');
}

const known = new WeakMap<View, PageForm[]>();

export function formsIn(view: View): PageForm[] {
  if (!known.has(view)) known.set(view, findForms(view));
  return known.get(view) ?? [];
}

function findForms(view: View): PageForm[] {
  const elements = inFront(view);
  return view.forms.flatMap((form) => {
    const inside = elements.filter((at) => at.form === form.ref);
    // The buttons of a dialog often stand in its footer, outside the form.
    const footer = elements.filter((at) => at.dialog && !at.form && !inside.some(({ submits }) => submits));
    const parts = [...inside, ...footer];
    const fields = parts.filter((at) => at.field && !at.disabled && !at.field.readOnly);
    const buttons = parts.filter(
      (at) =>
        at.kind === 'control' &&
        !at.href &&
        (!at.inData || (at.submits && isAloneInRow(at, elements))) &&
        !soundsDestructive(at.name) &&
        !soundsLikeLeaving(at.name),
    );
    const [first] = fields;
    // Without markup that says so, a button submits only what stands before it, and "Create" submits no search.
    const follows = (at: PageElement): boolean =>
      !!first &&
      elements.indexOf(at) > elements.indexOf(first) &&
      !(isSearchField(first) && soundsLikeCreating(at.name));
    const named = buttons.filter((at) => soundsLikeSubmitting(labelOf(at)) && (at.submits || follows(at)));
    const submit = named.find((at) => at.submits) ?? buttons.findLast((at) => at.submits) ?? named.at(-1);
    const typed = fields.filter((at) => !NOT_TYPED.test(at.field?.type ?? ''));
    return first ? [{ key: `${form.hint} ${fieldKey(typed[0] ?? first)}`, form, fields, typed, submit }] : [];
  });
}

export function isSearchField({ field, role, name, hint }: PageElement): boolean {
  return (
    field?.type === 'search' ||
    role === 'searchbox' ||
    (field?.type === 'text' && soundsLikeSearching(name, field.key, field.placeholder, hint))
  );
}

/** A form of ready numbers and choices, such as the quantity beside "Add to cart". Its button is tried like any other. */
export function isChoiceForm({ form, typed, submit }: PageForm, view: View): boolean {
  const ready = typed.length > 0 && typed.every(({ field }) => field?.type === 'number' && field.value !== '');
  const saves =
    soundsLikeEditing(submit?.name) ||
    soundsLikeSettings(form.hint, routeOf(view.url)) ||
    /save/i.test(submit?.name ?? '');
  return ready && !saves && (form.method === 'post' || !form.action);
}

function headingAbove(field: PageElement, { elements }: View): PageElement | undefined {
  return elements.slice(0, elements.indexOf(field)).findLast(({ level }) => level);
}

/** The name of the control that was pressed last on the way to a place. */
function openerOf(place: Place): string {
  const last = pathTo(place).at(-1);
  return (last && layersOf(last).at(-1)?.target?.name) ?? '';
}

export type FormUse = { use: 'search'; field: PageElement } | { use: 'create' } | { use: 'none'; why?: string };

/** What may be done with a form. Only a blank one for something new is ever submitted. */
export function useOf({ form, typed, submit }: PageForm, view: View, place: Place): FormUse {
  const [first] = typed;
  if (!first || typed.every((at) => at.inData)) return { use: 'none' };
  const searches = isSearchField(first) || (typed.length === 1 && soundsLikeSearching(form.hint, submit?.name));
  if ((searches && (typed.length === 1 || form.method !== 'post')) || soundsLikeSearching(submit?.name))
    return first.field?.value ? { use: 'none' } : { use: 'search', field: first };

  const route = routeOf(view.url).replace(/\/$/, '');
  const heading = headline(view)?.text;
  const own = [form.hint, form.action, submit?.name, openerOf(place), typed.length === 1 ? first.name : ''];
  const around = [route.slice(route.lastIndexOf('/')), heading];
  const saysNew = soundsLikeCreating(...own.slice(0, 4), ...around, submit && labelOf(submit));
  const passwords = typed.filter((at) => at.field?.type === 'password');
  const old = passwords.some((at) => soundsLikeOldPassword(at.name, at.hint, at.field?.autocomplete));
  if (soundsLikeSigningIn(submit?.name) || soundsLikeSigningUp(submit?.name, ...(passwords.length ? around : []))) {
    return { use: 'none', why: 'it would change who is signed in' };
  }
  if (passwords.length && (old || !saysNew || passwords.length === typed.length))
    return { use: 'none', why: 'it could change a password' };
  const filled = typed.some((at) => NAMING_TYPE.test(at.field?.type ?? '') && /\p{L}/u.test(at.field?.value ?? ''));
  if (
    form.carriesId ||
    soundsLikeEditing(...own) ||
    soundsLikeRevising(submit?.name, heading) ||
    (!saysNew && (filled || (soundsLikeEditing(...around) && route.includes(ANY_ID))))
  ) {
    return { use: 'none', why: 'it is never submitted for an existing record or settings' };
  }
  if (soundsLikeSettings(...own) || (!saysNew && soundsLikeSettings(route, heading))) {
    if (!soundsLikeCreating(submit?.name, form.hint))
      return { use: 'none', why: 'it is never submitted for an existing record or settings' };
  }
  // With nothing to say that it adds, and no list for it to add to, a form that only saves replaces something.
  const adds =
    saysNew ||
    soundsLikeCreating(headingAbove(first, view)?.text) ||
    view.lists.some((list) => !list.simple && !isChrome(list));
  if (!adds && /^(save|apply|ok|store)\b/i.test(submit?.name ?? ''))
    return { use: 'none', why: 'nothing says that it makes a new record' };
  if (isAboutAccount(route) || isAboutAccount(form.action))
    return { use: 'none', why: 'it could change the signed-in account' };
  if (soundsLikeAccess(...own, ...around))
    return { use: 'none', why: 'it would give somebody access, or call another service' };
  if (soundsDestructive(form.hint, form.action)) return { use: 'none', why: 'it sounds destructive' };
  return typed.some((at) => NAMING_TYPE.test(at.field?.type ?? '')) ? { use: 'create' } : { use: 'none' };
}

/** What a record is called when its form does not say. */
export const SOME_RECORD = 'entry';
const FILLERS = new Set(['a', 'an', 'the', 'new', 'add', 'create', 'another', 'your']);
const NOT_A_NOUN = /^(\d+|form|input|button|link|field|to|name|title|text|here|index|id|dialog|modal)$/;

/** What the form makes, in the app's own words: `flat page` from "Add flat page". */
export function nounFor({ form, typed, submit }: PageForm, view: View, place: Place): string {
  const [first] = typed;
  const above = first && headingAbove(first, view);
  const named = [
    form.hint,
    view.dialogs.at(-1)?.name,
    headline(view)?.text,
    above?.text,
    submit?.name,
    first && labelOf(first),
  ];
  for (const text of [...named, openerOf(place), ...(first?.hint.split(' ') ?? [])]) {
    const words = wordsOf(text ?? '');
    const verb = words.findIndex((word) => soundsLikeCreating(word));
    const rest = words.slice(verb + 1).filter((word) => !FILLERS.has(word));
    const end = rest.findIndex((word, index) => NOT_A_NOUN.test(word) || rest.indexOf(word) < index);
    const noun = rest.slice(0, end < 0 ? 2 : Math.min(end, 2)).join(' ');
    if (verb >= 0 && noun) return singular(noun);
  }
  const inRoute = /([\p{L}]{3,})\/(?:new|add|create)\b|\b(?:new|add|create)[-_/]([\p{L}]{3,})/u.exec(routeOf(view.url));
  if (inRoute) return singular(inRoute[1] ?? inRoute[2] ?? '');
  const { title } = place.screen.kind === 'dialog' ? (place.screen.parent ?? place.screen) : place.screen;
  const last = wordsOf(title).at(-1) ?? '';
  return singular(last) === last ? (wordsOf(submit?.name ?? '')[1] ?? SOME_RECORD) : singular(last);
}
