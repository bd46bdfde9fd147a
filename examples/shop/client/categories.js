export const CATEGORIES = ['Garden', 'Kitchen', 'Lighting', 'Stationery', 'Textiles'];
