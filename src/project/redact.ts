import { escapeRegExp } from './escape-reg-exp';

const SECRET_NAME = /(^|_)SECRET_|(PASSWORD|PASSWD|PASSPHRASE|SECRET|TOKEN|CREDENTIALS?|APIKEY|_(PASS|PWD|KEY|DSN))$/i;
const URL_WITH_PASSWORD = /:\/\/[^/\s]*:[^/\s]+@/;
const SWITCH = /^(true|false)$/i;
const SHORTEST_SECRET = 4;

const remembered = new Set<string>();

/** Tells `redact` about the secret-looking ones among these variables, and about what overrides them. */
export function rememberSecrets(variables: Record<string, string>): void {
  for (const [name, written] of Object.entries(variables)) {
    for (const value of [written, process.env[name] ?? '']) {
      if ((SECRET_NAME.test(name) && !SWITCH.test(value)) || URL_WITH_PASSWORD.test(value)) remembered.add(value);
    }
  }
}

export function redact(text: string): string {
  const spellings = [process.env.E2E_PASSWORD ?? '', ...remembered]
    // Blanking a common word, or the user's name, wherever it occurs would give the password away.
    .filter((secret) => secret.length >= SHORTEST_SECRET && secret !== process.env.E2E_USER)
    .flatMap(spellingsOf)
    .sort((a, b) => b.length - a.length);
  if (spellings.length === 0) return text;
  // One pass, which also matches earlier replacements, so that redacting twice changes nothing.
  const anySpelling = ['[redacted]', ...spellings].map(escapeRegExp);
  return text.replace(new RegExp(anySpelling.join('|'), 'g'), '[redacted]');
}

/** Strings are redacted one by one, since a secret such as `1234` or `null` could also match the JSON around them. */
export function redactedJson(data: unknown, indent?: number): string {
  return JSON.stringify(data, (_, value: unknown) => (typeof value === 'string' ? redact(value) : value), indent);
}

function spellingsOf(secret: string): string[] {
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  return [secret, encodeURIComponent(secret), encodeURI(secret), inForm, JSON.stringify(secret).slice(1, -1)];
}
