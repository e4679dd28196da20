/** Runs a CP/M test program, and judges it by what it prints and how it ends. */
import { byteText, counted, grouped } from "../base/format.ts";
import { describeUnsupported } from "../cpm/calls.ts";
import { type CpmImage, callsCpm } from "../cpm/program.ts";
import { Bench } from "./bench.ts";
import { identifyBuild } from "./builds.ts";
import { CANCELLED, type Report, type Run, type RunOptions, totals } from "./report.ts";
import type { Transcript } from "./transcript.ts";

export function* runProgram(image: CpmImage, options: RunOptions): Run {
  const { name: file, bytes: program } = image;
  const build = identifyBuild(program);
  const bench = new Bench(image, options);
  const { cpu, strays } = bench.machine;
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

  const { verdict, reason, failure } = judge(bench, program);
  const whole = totals(cpu.cycles, cpu.instructions, bench.milliseconds());
  const failures = failure ? [failure] : [];
  // What the groups do not account for gets a row of its own, so that the rows always add up to the verdict.
  const accounted = transcript.groups.length > 0 && !failure && verdict !== "no verdict";
  return {
    file,
    verdict,
    reason,
    build: build?.name,
    fileFault: verdict === "pass" ? undefined : (build?.fault ?? faultShownBy(transcript, program)),
    ...whole,
    groups: accounted
      ? transcript.groups
      : [...transcript.groups, { name: "Whole program", verdict, ...whole, failures }],
    output: transcript.text,
    moment:
      verdict === "no verdict"
        ? (transcript.doubt?.moment ?? { instruction: strays.first?.instruction ?? cpu.instructions })
        : undefined,
  };
}

function judge({ transcript, trouble, machine, unsupported }: Bench, program: Uint8Array) {
  const { groups, failure, doubt, success, text } = transcript;
  const failed = groups.filter(({ verdict }) => verdict === "fail").length;
  const causes = (): (string | undefined)[] => {
    if (text === "" && !callsCpm(program)) return ["It holds no call to CP/M, so it may be no CP/M program at all."];
    const { strays } = machine;
    return [strays.describe(), unsupported && !strays.suggestZ80 ? describeUnsupported(unsupported) : undefined];
  };
  const finding = (verdict: Report["verdict"], reason?: string) => {
    const explained =
      verdict === "pass" || trouble === CANCELLED ? [unsupported && describeUnsupported(unsupported)] : causes();
    return { verdict, reason: [...explained, reason, trouble].filter(Boolean).join(" "), failure };
  };

  if (failed > 0) return finding("fail", `${grouped(failed)} of ${counted(groups.length, "group")} failed.`);
  if (failure) return finding("fail", `It printed "${failure.message}".`);
  if (trouble) return finding("no verdict");
  if (success && doubt) {
    const advice = "If that line is only a note, give its start to `arcade80 test --note`.";
    return finding(
      "no verdict",
      `It printed "${doubt.message}", which may report a failure or tests that never ran. ${advice}`,
    );
  }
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

/** Many copies of the well-known programs were retyped or rebuilt, so these go by what a copy holds and prints. */
function faultShownBy({ groups, failure }: Transcript, program: Uint8Array): string | undefined {
  if (failure && byteText(program).includes("MICROCOSM ASSOCIATES")) {
    return "Microcosm's diagnostic passes on a correct 8080, so this copy of it was changed or damaged. Use TST8080.COM instead.";
  }
  // The exerciser's source comes with zeros in place of its CRCs, to be filled in from a real chip.
  const failures = groups.flatMap((group) => group.failures);
  if (failures.length === 0 || !failures.every(({ message }) => /crc expected: ?0{8}/.test(message))) return undefined;
  return "Its expected CRCs are all zero, so every CPU fails it. Use 8080EXM.COM instead.";
}
