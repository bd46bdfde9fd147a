export function checkoutErrors({ name, email, street, city, zip }) {
  const errors = {};
  if (!name.trim()) errors.name = 'Enter your full name.';
  if (!/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/.test(email.trim()))
    errors.email = 'Enter an email address such as name@example.com.';
  if (!street.trim()) errors.street = 'Enter your street address.';
  if (!city.trim()) errors.city = 'Enter your city.';
  if (!/^\d{5}$/.test(zip.trim())) errors.zip = 'Enter a five-digit ZIP code such as 12345.';
  return errors;
}
