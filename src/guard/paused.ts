/** A request that the DevTools `Fetch` domain has paused, before it is sent or when its response has begun. */
export interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { method: string; url: string; postDataEntries?: { bytes?: string }[] };
  responseStatusCode?: number;
  responseHeaders?: { name: string; value: string }[];
}

export function bodyOf({ request }: Paused): string | undefined {
  const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  return parts && Buffer.concat(parts).toString();
}
