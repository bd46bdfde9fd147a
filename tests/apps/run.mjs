const APPS = ['cards', 'faulty', 'guestbook', 'inbox', 'pantry', 'traps', 'widgets'];
const [name, port = '0', options = '{}'] = process.argv.slice(2);

if (!APPS.includes(name) || !/^\d+$/.test(port)) {
  console.error(`Usage: node tests/apps/run.mjs <${APPS.join('|')}> [port] [options as JSON]`);
  process.exit(2);
}

const { start, user, password } = await import(`./${name}.mjs`);
const { url } = await start({ ...JSON.parse(options), port: Number(port) });
console.log(user ? `${url} (sign in as ${user} / ${password})` : url);
