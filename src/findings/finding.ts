/** Something that the app does wrong. */
export interface Finding {
  oracle: string;
  title: string;
  /** Where it was seen, without the origin. */
  url: string;
  observed: string;
}

/** Equal for the same defect, wherever it shows. */
export function digestOf({ oracle, observed }: Finding): string {
  return `${oracle} ${observed.replace(/\d+/g, '0')}`;
}
