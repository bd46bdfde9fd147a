import { api } from '../api.js';
import { CATEGORIES } from '../categories.js';
import { inputField, selectField, textareaField } from '../components/field.js';
import { form } from '../components/form.js';
import { h } from '../dom.js';
import { navigate } from '../navigation.js';

const LIST_URL = '/admin/products';

export function newProductPage() {
  return editor('New product', {}, 'Create product', async (values) => {
    const { name } = await api('POST', '/products', values);
    navigate(LIST_URL, { notice: `Created ${name}.` });
  });
}

export async function editProductPage({ id }) {
  const product = await api('GET', `/products/${id}`);
  const current = { ...product, price: (product.priceCents / 100).toFixed(2) };
  return editor('Edit product', current, 'Save changes', async (values) => {
    const { name } = await api('PUT', `/products/${id}`, values);
    navigate(LIST_URL, { notice: `Saved ${name}.` });
  });
}

function editor(title, { name, category, price, description }, submitLabel, submit) {
  const options = [{ value: '', label: 'Choose one' }, ...CATEGORIES.map((value) => ({ value, label: value }))];
  const fields = [
    inputField('Name', 'name', { value: name, required: true }),
    selectField('Category', 'category', { options, selected: category, required: true }),
    inputField('Price in dollars', 'price', { type: 'number', step: '0.01', value: price, required: true }),
    textareaField('Description', 'description', description),
  ];
  return h(
    'div',
    { class: 'narrow' },
    h('h1', {}, title),
    form({ label: title, fields, submitLabel, cancelUrl: LIST_URL, submit }),
  );
}
