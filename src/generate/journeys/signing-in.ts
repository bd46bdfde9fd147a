import type { Plan } from '../../plan/plan';
import { vital, type Journey } from './journey';

export const signingIn: Journey = ({ signIn }) => {
  if (!signIn) return [];
  const { reach, enter, checks, wrongPassword, signOut, exclusive } = signIn;
  const plan = (title: string, steps: Plan['steps'], data: Plan['data'] = {}): Plan => ({
    title,
    area: 'Sign in',
    signedOut: true,
    data,
    steps,
  });
  const routine = { routine: 'signIn', steps: [...reach, ...enter] };
  return [
    ...(exclusive ? [] : [plan('signs in with a valid login', [routine, ...checks])]),
    ...(wrongPassword
      ? [
          plan(
            'is refused with a wrong password',
            [...wrongPassword.steps, ...vital(wrongPassword.checks)],
            wrongPassword.data,
          ),
        ]
      : []),
    ...(signOut
      ? [
          plan('signs out, and is asked to sign in again', [
            routine,
            ...checks.slice(-1),
            ...signOut.steps,
            ...vital(signOut.checks),
          ]),
        ]
      : []),
  ];
};
