/** How a long job tells the user what it is doing. */
export interface Progress {
  stage(title: string, expectedMs?: number): void;
  note(line: string): void;
}
