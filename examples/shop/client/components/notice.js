export function showNotice(text) {
  document.getElementById('notice').textContent = text;
}
