export type { IsSameElement, LocatorChange } from './compare/subjects';
export { review, type ReviewOptions } from './review';
export { reviewChanges, type Problem, type Review, type ReviewChangesOptions } from './review-changes';
