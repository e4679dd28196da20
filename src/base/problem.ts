/**
 * Something wrong with what the user gave us. The page and the command line show the same words, with no
 * stack trace. Any other error is a bug of ours.
 */
export class Problem extends Error {
  override readonly name = "Problem";
  /** A stable name for programs to test, such as `rom-missing`. */
  readonly code: string;
  /** What to do about it, as a sentence. */
  readonly remedy: string;

  constructor(code: string, message: string, remedy: string) {
    super(message);
    this.code = code;
    this.remedy = remedy;
  }
}
