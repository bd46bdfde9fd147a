// Preloaded into a run, so that it sees files as they would be after an edit that has not been made.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

function overlay(texts: Record<string, string>): void {
  const textOf = (path: unknown, options: unknown): string | Buffer | undefined => {
    const name = path instanceof URL ? fileURLToPath(path) : path;
    const text = typeof name === 'string' ? texts[resolve(name)] : undefined;
    const wantsText = typeof options === 'string' || Boolean((options as { encoding?: string } | undefined)?.encoding);
    return text === undefined || wantsText ? text : Buffer.from(text);
  };
  const { readFileSync } = fs;
  const { readFile } = fs.promises;
  fs.readFileSync = ((...args: Parameters<typeof readFileSync>) =>
    textOf(args[0], args[1]) ?? readFileSync(...args)) as typeof readFileSync;
  fs.promises.readFile = (async (...args: Parameters<typeof readFile>) =>
    textOf(args[0], args[1]) ?? readFile(...args)) as typeof readFile;
  syncBuiltinESMExports();
}

if (process.env.ACHILLES_OVERLAY)
  overlay(JSON.parse(fs.readFileSync(process.env.ACHILLES_OVERLAY, 'utf8')) as Record<string, string>);
