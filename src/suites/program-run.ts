/** Runs a CP/M test program, and judges it by what it prints and how it ends. */
import { counted, grouped, hex } from "../base/format.ts";
import { describeUnsupported } from "../cpm/calls.ts";
import { Bench } from "./bench.ts";
import { identifyBuild } from "./builds.ts";
import { CANCELLED, type Report, type Run, type RunOptions, totals } from "./report.ts";
import type { Transcript } from "./transcript.ts";

export function* runProgram(file: string, program: Uint8Array, options: RunOptions): Run {
  const build = identifyBuild(program);
  const bench = new Bench(program, options);
  const { cpu } = bench.machine;
  const { transcript } = bench;

  let groupsSent = 0;
  for (let ended = false; !ended; ) {
    ended = bench.advance();
    const fraction = build?.cycles && Math.min(cpu.cycles / build.cycles, 1);
    const groups = transcript.groups.slice(groupsSent);
    groupsSent += groups.length;
    const cancelled = yield { cycles: cpu.cycles, fraction, output: transcript.takeNewText(), groups };
    if (cancelled && !ended) {
      bench.stop(CANCELLED);
      ended = true;
    }
  }

  const { verdict, reason, failure } = judge(bench);
  const whole = totals(cpu.cycles, cpu.instructions, bench.milliseconds());
  const failures = failure ? [failure] : [];
  // What the groups do not account for gets a row of its own, so that the rows always add up to the verdict.
  const accounted = transcript.groups.length > 0 && !failure && verdict !== "no verdict";
  return {
    file,
    verdict,
    reason,
    build: build?.name,
    fileFault: verdict === "pass" ? undefined : (build?.fault ?? faultShownBy(transcript)),
    ...whole,
    groups: accounted
      ? transcript.groups
      : [...transcript.groups, { name: "Whole program", verdict, ...whole, failures }],
    output: transcript.text,
    moment: verdict === "no verdict" ? { instruction: bench.undocumented?.instruction ?? cpu.instructions } : undefined,
  };
}

function judge({ transcript, trouble, undocumented, unsupported }: Bench) {
  const { groups, failure, success, text } = transcript;
  const failed = groups.filter(({ verdict }) => verdict === "fail").length;
  const finding = (verdict: Report["verdict"], reason?: string) => {
    const z80 =
      undocumented && verdict !== "pass" && trouble !== CANCELLED
        ? `It looks like a Z80 program: at ${hex(undocumented.address, 4)}H it ran opcode ` +
          `${hex(undocumented.opcode, 2)}H, which only the Z80 documents.`
        : undefined;
    const lacking = unsupported && describeUnsupported(unsupported);
    return { verdict, reason: [z80 ?? lacking, reason, trouble].filter(Boolean).join(" "), failure };
  };

  if (failed > 0) return finding("fail", `${grouped(failed)} of ${counted(groups.length, "group")} failed.`);
  if (failure) return finding("fail", `It printed "${failure.message}".`);
  if (trouble) return finding("no verdict");
  if (success) {
    return finding(
      "pass",
      groups.length > 1 ? `All ${groups.length} groups passed.` : `It printed "${success}" and exited.`,
    );
  }
  if (text.trim() === "")
    return finding("no verdict", "It exited without printing anything, and silence is not a pass.");
  if (groups.length > 0) return finding("no verdict", "It exited without saying that its tests were complete.");
  return finding("no verdict", "It exited, but nothing that it printed says whether it passed.");
}

/** The exerciser's source comes with zeros in place of its CRCs, to be filled in from a real chip. */
function faultShownBy({ groups }: Transcript): string | undefined {
  const failures = groups.flatMap((group) => group.failures);
  if (failures.length === 0 || !failures.every(({ message }) => /expected: ?0{8}/.test(message))) return undefined;
  return "Its expected CRCs are all zero, so every CPU fails it. Use 8080EXM.COM instead.";
}
