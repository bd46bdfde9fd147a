import { CATEGORIES } from '../client/categories.js';

export function productErrors({ name, category, price, description }, takenNames) {
  const errors = {};
  if (name.length < 3 || name.length > 60) errors.name = 'Name must be between 3 and 60 characters.';
  else if (takenNames.some((taken) => taken.toLowerCase() === name.toLowerCase())) {
    errors.name = 'Another product already has this name.';
  }
  if (!CATEGORIES.includes(category)) errors.category = 'Choose a category.';
  if (!/^\d+(\.\d{1,2})?$/.test(price) || Number(price) < 1 || Number(price) > 5000) {
    errors.price = 'Price must be between 1 and 5000, with at most two decimals.';
  }
  if (description.length > 500) errors.description = 'Description must be at most 500 characters.';
  return errors;
}
