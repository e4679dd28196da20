import fc from "fast-check";
import { OPCODES } from "../../src/cpu/opcodes.ts";

/** Code starts at 0 and takes less than this. Data and the stack usually lie just above. */
export const DATA = 0x200;

const byte = fc.nat(0xff);
const withOperation = (...names: string[]) =>
  fc.constantFrom(...OPCODES.filter(({ operation }) => names.includes(operation)));

/** An address: usually harmless data, sometimes the code itself, a mirror, or the place where 16 bits wrap. */
const place = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: DATA + 0x40, max: DATA + 0x80 }) },
  { weight: 3, arbitrary: fc.nat(0xff) },
  { weight: 1, arbitrary: fc.nat(0xff).map((low) => 0x8000 + low) },
  { weight: 2, arbitrary: fc.constantFrom(0xfffd, 0xfffe, 0xffff, 0, 1, 2, 0x3fff, 0x4000, 0x7fff, 0x8000) },
  { weight: 1, arbitrary: fc.nat(0xffff) },
);

const single = fc.record({
  opcode: fc.oneof(
    { weight: 10, arbitrary: fc.constantFrom(...OPCODES.filter(({ operation }) => operation !== "HLT")) },
    { weight: 4, arbitrary: withOperation("Jcc") },
    { weight: 3, arbitrary: withOperation("CALL", "RET", "PUSH", "POP", "XTHL") },
    { weight: 3, arbitrary: withOperation("LXI", "STA", "SHLD", "LHLD", "DAD", "INX", "DCR", "DAA") },
    { weight: 2, arbitrary: withOperation("EI", "DI", "IN", "OUT") },
  ),
  value: fc.oneof(fc.nat(7), byte),
  place,
  /** How many instructions away a jump lands. */
  hop: fc.integer({ min: -8, max: 16 }),
});

const fixed = (code: number, rest = {}) => ({ opcode: OPCODES[code], value: 0, place: DATA + 0x40, hop: 0, ...rest });
const some = fc.array(single, { maxLength: 4 });

/** LXI H,0; DAD SP; SHLD; LHLD; SPHL: the same stack pointer, by a way that the recompiler cannot follow. */
const moveStack = fc.constant([fixed(0x21, { place: 0 }), fixed(0x39), fixed(0x22), fixed(0x2a), fixed(0xf9)]);

/** Chance alone seldom writes the idioms that the recompiler treats specially. */
const phrase = fc.oneof(
  { weight: 24, arbitrary: single.map((instruction) => [instruction]) },
  // MVI C,n; ...; DCR C; JNZ
  {
    weight: 2,
    arbitrary: fc
      .tuple(fc.nat(6), some)
      .map(([value, body]) => [fixed(0x0e, { value }), ...body, fixed(0x0d), fixed(0xc2, { hop: -body.length - 1 })]),
  },
  // CALL; JMP over; ...; RET
  {
    weight: 2,
    arbitrary: some.map((body) => [
      fixed(0xcd, { hop: 2 }),
      fixed(0xc3, { hop: body.length + 2 }),
      ...body,
      fixed(0xc9),
    ]),
  },
  // STC; CALL; ORA A; CALL; JMP over; JC on; ...; on: ...; RET. Inlined, its branch is known at each call.
  {
    weight: 2,
    arbitrary: fc
      .tuple(fc.oneof(some, moveStack), some)
      .map(([skipped, body]) => [
        fixed(0x37),
        fixed(0xcd, { hop: 4 }),
        fixed(0xb7),
        fixed(0xcd, { hop: 2 }),
        fixed(0xc3, { hop: skipped.length + body.length + 3 }),
        fixed(0xda, { hop: skipped.length + 1 }),
        ...skipped,
        ...body,
        fixed(0xc9),
      ]),
  },
  { weight: 1, arbitrary: moveStack },
  // PUSH; ...; POP
  {
    weight: 2,
    arbitrary: fc
      .tuple(withOperation("PUSH"), some, withOperation("POP"))
      .map(([push, body, pop]) => [fixed(push.code), ...body, fixed(pop.code)]),
  },
  // LXI H,n; DAD SP; ...
  {
    weight: 1,
    arbitrary: fc.tuple(fc.nat(6), some).map(([place, body]) => [fixed(0x21, { place }), fixed(0x39), ...body]),
  },
  // EI; LDA; ANA A; Jcc back: waiting for an interrupt
  {
    weight: 1,
    arbitrary: fc
      .tuple(place, withOperation("Jcc"))
      .map(([place, jump]) => [fixed(0xfb), fixed(0x3a, { place }), fixed(0xa7), fixed(jump.code, { hop: -2 })]),
  },
  { weight: 1, arbitrary: fc.constantFrom([fixed(0xfb), fixed(0x76)], [fixed(0x31, { place: DATA + 0x100 })]) },
);

/** Machine code that loops, calls, stores over itself and runs wild, ending in a jump to its start. */
export const randomProgram = fc.array(phrase, { minLength: 5, maxLength: 50, size: "max" }).map((phrases) => {
  const instructions = phrases.flat().slice(0, 160);
  const addresses = [0];
  for (const { opcode } of instructions) addresses.push(addresses.at(-1) + opcode.size);
  const bytes = instructions.flatMap(({ opcode, value, place, hop }, index) => {
    const jumps = ["JMP", "Jcc", "CALL", "Ccc"].includes(opcode.operation);
    const word = jumps ? addresses[Math.max(0, Math.min(index + hop, instructions.length))] : place;
    return [[opcode.code], [opcode.code, value], [opcode.code, word & 0xff, word >> 8]][opcode.size - 1];
  });
  return [...bytes, 0xc3, 0, 0];
});
