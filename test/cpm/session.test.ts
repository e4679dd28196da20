import fc from "fast-check";
import { expect, test } from "vitest";
import { ConsoleSession } from "../../src/cpm/session.ts";
import { ConsoleText } from "../../src/cpm/text.ts";
import { com } from "../support/cpm.ts";

function converse(source: string, pasted: string) {
  const session = new ConsoleSession(com(source), {});
  session.paste(Buffer.from(pasted));
  let status = session.advance();
  while (status === "running" && session.machine.cpu.cycles < 1e9) status = session.advance();
  return { status, output: session.takeOutput() };
}

const READ = "MVI C,1 ! CALL 5";
const POLL = "MVI C,11 ! CALL 5 ! ORA A";
const DELAY = "MVI B,40 ! DCR B ! JNZ $-1";

test("every kind of line end becomes one Enter", () => {
  expect(converse(`loop: ${READ} ! JMP loop`, "a\nb\r\nc\rd\n\n")).toEqual({
    status: "waiting",
    output: "a\rb\rc\rd\r\r",
  });
});

test("a program that polls for a break as it works is not handed the lines meant for later", () => {
  const work = `LXI D,0 ! work: ${POLL} ! JNZ eaten ! ${DELAY} ! DCX D ! MOV A,D ! ORA E ! JNZ work`;
  expect(converse(`${READ} ! ${work} ! ${READ} ! RET ! eaten: HLT`, "ab")).toEqual({ status: "exited", output: "ab" });
});

test.for([
  ["in a bare loop", "", ""],
  ["slowly, after an ordinary read", READ, DELAY],
  ["while it counts, after an ordinary read", READ, "INX D"],
  ["slowly while it counts", "", `${DELAY} ! INX D`],
])("a program that only polls gets its keys: %s", ([, first, meanwhile]) => {
  const { output } = converse(
    `${first} ! loop: ${meanwhile} ! ${POLL} ! JZ loop ! ${READ} ! CPI '.' ! JNZ loop ! RET`,
    "abc.",
  );
  expect(output).toBe("abc.");
});

test("an endless loop is told from one that polls, and from a long one that ends", () => {
  expect(converse("loop: INR B ! JMP loop", "").status).toBe("looping");
  expect(converse(`loop: ${POLL} ! JMP loop`, "").status).toBe("polling");
  // The registers come round every 50 cycles, while the count is kept in memory.
  const count = (address: number) => `LXI H,${address} ! INR M ! JNZ loop`;
  expect(converse(`loop: ${count(0x200)} ! ${count(0x201)} ! ${count(0x202)} ! RET`, "").status).toBe("exited");
});

test("Ctrl-C goes ahead of pasted text, and drops it", () => {
  const session = new ConsoleSession(com(`${READ} ! HLT`), {});
  session.paste(Buffer.from("abc"));
  session.type(3);
  expect([session.advance(), session.machine.cpu.a, session.backlog]).toEqual(["halted", 3, 0]);
});

const decoded = (bytes: Iterable<number>) => {
  const text = new ConsoleText();
  return Array.from(bytes, (byte) => text.decode(byte)).join("");
};

test("no output gets a control character past the console but backspace, tab and line ends", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: "max" }), (bytes) => /^[ -~\b\t\n\r]*$/.test(decoded(bytes))),
  );
  expect(decoded(Buffer.from("a\x1b[1;31mb\x1b[2Jc\0\x07\xc4", "latin1"))).toBe("abcD");
});
