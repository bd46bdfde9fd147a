import { Refusal } from './refusal.js';

const MAX_BYTES = 100_000;

export async function readJson(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) throw new Refusal(413, 'That is too much text.');
  try {
    return JSON.parse(Buffer.concat(chunks).toString() || '{}') ?? {};
  } catch {
    throw new Refusal(400, 'The request is not valid JSON.');
  }
}

/** The named fields as trimmed strings; anything that is not a string counts as blank. */
export function textFields(body, names) {
  return Object.fromEntries(names.map((name) => [name, typeof body[name] === 'string' ? body[name].trim() : '']));
}
