import { CONDITIONS } from "./conditions.ts";
import { CONTROL } from "./control.ts";
import { DATA } from "./data.ts";
import { DEFINES } from "./defines.ts";
import type { Directive } from "./directive.ts";
import { FILES } from "./files.ts";
import { MACROS } from "./macros.ts";
import { PLACEMENT } from "./placement.ts";
import { SPRITES } from "./sprites.ts";
import { SYMBOLS } from "./symbols.ts";

const DIRECTIVES = new Map<string, Directive>();
for (const group of [CONDITIONS, CONTROL, DATA, DEFINES, FILES, MACROS, PLACEMENT, SPRITES, SYMBOLS]) {
  for (const [names, action] of Object.entries(group)) {
    const directive = typeof action === "function" ? { run: action } : action;
    for (const name of names.split(" ")) {
      DIRECTIVES.set(name, directive);
      // A spelling that is listed, such as .SPACE, keeps its own meaning.
      for (const prefix of ".#") if (!DIRECTIVES.has(prefix + name)) DIRECTIVES.set(prefix + name, directive);
    }
  }
}

/** By its name in upper case, which may have a dot or a hash before it. */
export const findDirective = (key: string): Directive | undefined => DIRECTIVES.get(key);
