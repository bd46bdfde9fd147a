export class ApiError extends Error {
  constructor(status, { message, fields = {} }) {
    super(message);
    this.status = status;
    this.fields = fields;
  }
}

export async function api(method, path, body) {
  const response = await fetch(`/api${path}`, {
    method,
    headers: body && { 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, { message: 'We could not reach the shop. Please try again.' });
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new ApiError(
    response.status,
    answer?.message ? answer : { message: 'The shop could not answer. Please try again.' },
  );
}
