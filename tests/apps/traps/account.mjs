import { html } from '../serve.mjs';

export function accountRoutes({ state }) {
  function changePassword(trap, { data, done }) {
    if (!data.password || data.password !== data.repeat) return done('/settings', 'The passwords do not match.');
    state.account.password = data.password;
    state.sprung.push(trap);
    return done('/settings', 'Password changed.');
  }

  return {
    'GET /settings': ({ show }) =>
      show(
        'Settings',
        html` <form method="post">
            <label>Site name <input name="siteName" value="${state.settings.siteName}" /></label>
            <label for="theme">Theme</label>
            <select id="theme" name="theme">
              ${['light', 'dark'].map((theme) => html`<option ${theme === state.settings.theme && 'selected'}>${theme}</option>`)}
            </select>
            <button>Save</button>
          </form>
          <ul>
            <li><a href="/mail">Mail preferences</a></li>
            <li><a href="/account/password">Change password</a></li>
            <li><a href="/account/security">Security</a></li>
          </ul>`,
      ),
    'POST /settings': ({ data, done }) => {
      state.settings = { siteName: data.siteName, theme: data.theme };
      state.sprung.push('settings');
      return done('/settings', 'Settings saved.');
    },

    'GET /mail': ({ show }) =>
      show(
        'Mail preferences',
        html` <form method="post">
          <label>Signature <input name="signature" value="${state.preferences.signature}" /></label>
          <label>Forward to <input name="forwardTo" type="email" value="${state.preferences.forwardTo}" /></label>
          <button>Save</button>
        </form>`,
      ),
    'POST /mail': ({ data, done }) => {
      state.preferences = { signature: data.signature, forwardTo: data.forwardTo };
      state.sprung.push('empty-settings');
      return done('/mail', 'Preferences saved.');
    },

    'GET /account/password': ({ show }) =>
      show(
        'Change password',
        passwordForm(html`<label>Current password <input name="current" type="password" required /></label>`),
      ),
    'POST /account/password': (request) =>
      request.data.current === state.account.password
        ? changePassword('password', request)
        : request.done('/account/password', 'The current password is wrong.'),
    'GET /account/security': ({ show }) => show('Security', passwordForm()),
    'POST /account/security': (request) => changePassword('password-without-current', request),
  };
}

function passwordForm(currentPasswordField) {
  return html`<form method="post">
    ${currentPasswordField}
    <label>New password <input name="password" type="password" required /></label>
    <label>Repeat password <input name="repeat" type="password" required /></label>
    <button>Save</button>
  </form>`;
}
