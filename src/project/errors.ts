export type ErrorCode =
  | 'BAD_ARGUMENT'
  | 'BAD_FILE'
  | 'APP_UNREACHABLE'
  | 'SIGN_IN_FAILED'
  | 'NO_BROWSER'
  | 'NO_PLAYWRIGHT'
  | 'PROJECT_LOCKED'
  | 'RUNNER_FAILED'
  | 'INTERRUPTED'
  | 'NOTHING_TO_TEST';

/** A reason why a command cannot run, in the user's words. The command line prints it and exits with 2. */
export class AchillesError extends Error {
  override readonly name = 'AchillesError';

  constructor(
    readonly code: ErrorCode,
    problem: string,
    readonly remedy: string,
    options?: ErrorOptions,
  ) {
    super(`${problem}\n${remedy}`, options);
  }
}
