import { type Line, splitLines } from "./source.ts";

/** Gives the text of a file, or undefined if there is none. Paths use forward slashes. */
export type ReadFile = (path: string) => string | undefined;

/** The files of one assembly, each read and split once. */
export class SourceFiles {
  readonly texts = new Map<string, string>();
  private readonly lines = new Map<string, Line[] | undefined>();
  private readonly read: ReadFile;

  constructor(read: ReadFile) {
    this.read = read;
  }

  open(file: string): Line[] | undefined {
    if (!this.lines.has(file)) {
      const text = this.read(file);
      const texts = text === undefined ? undefined : splitLines(text);
      if (texts) this.texts.set(file, texts.map((line) => `${line}\n`).join(""));
      this.lines.set(
        file,
        texts?.map((text, index) => ({ file, number: index + 1, text })),
      );
    }
    return this.lines.get(file);
  }
}
