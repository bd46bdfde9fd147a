const list = document.querySelector('#jars');
const form = document.querySelector('form');

function label(count) {
  return count < 2 ? 'low' : 'plenty';
}

function row(jar) {
  const item = document.createElement('li');
  item.innerHTML = '<span class="name"></span> <span class="stock"></span> <button>Remove</button>';
  item.querySelector('.name').textContent = jar.name;
  item.querySelector('.stock').textContent = label(jar.count);
  item.querySelector('button').onclick = () => remove(jar.id);
  return item;
}

function show(jars) {
  list.replaceChildren(...jars.map(row));
  document.querySelector('#total').textContent = `${jars.reduce((sum, jar) => sum + jar.count, 0)} in stock`;
}

async function load() {
  show(await (await fetch('/api/jars')).json());
}

async function remove(id) {
  await fetch(`/api/jars/${id}`, { method: 'DELETE' });
  await load();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const body = JSON.stringify({ name: form.elements.name.value });
  const response = await fetch('/api/jars', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  if (response.ok) document.querySelector('[role=status]').textContent = `Added ${(await response.json()).name}`;
  await load();
};

document.querySelector('#help').onclick = () => document.querySelector('#tips').removeAttribute('hidden');
document.querySelector('#print').onclick = () => {
  window.print();
};
load();
