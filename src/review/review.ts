import { isUtf8 } from 'node:buffer';
import { mergeBase } from '../git/merge-base';
import { readVersions } from '../git/versions';
import { digest } from '../project/digest';
import { isCode } from '../project/parse-code';
import { reviewChanges, type Review, type ReviewChangesOptions } from './review-changes';

export interface ReviewOptions extends ReviewChangesOptions {
  /** Makes `isSameElement` from the two versions of the project's files. */
  matchElements?: (before: Map<string, string>, after: Map<string, string>) => ReviewChangesOptions['isSameElement'];
  root: string;
  /** A branch, tag or commit. The default is `HEAD`. */
  base?: string;
  signal?: AbortSignal;
}

/** Reviews the working tree against the commit at which it left `base`. */
export async function review({
  root,
  base = 'HEAD',
  signal,
  matchElements,
  isSameElement,
}: ReviewOptions): Promise<Review> {
  const checkout = { root, signal };
  const { before, after } = await readVersions(checkout, await mergeBase(checkout, base), mayBeNeeded);
  const [old, now] = [asTexts(before), asTexts(after)];
  return reviewChanges(old, now, { isSameElement: isSameElement ?? matchElements?.(old, now) });
}

/** Besides code: what it imports, and the new name of a snapshot that moved. */
function mayBeNeeded(path: string): boolean {
  return isCode(path) || /\.(json|ya?ml|txt|csv)$|snapshots|screenshots/.test(path);
}

function asTexts(files: Map<string, Buffer>): Map<string, string> {
  const own = [...files].filter(([path]) => !path.split('/').includes('node_modules'));
  return new Map(
    own.map(([path, bytes]) => [
      path,
      isCode(path) || isUtf8(bytes) ? bytes.toString() : digest(bytes.toString('latin1')),
    ]),
  );
}
