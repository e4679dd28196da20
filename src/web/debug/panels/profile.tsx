import { signal } from "@preact/signals";
import { RefreshCw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { CLOCK_HZ, CYCLES_PER_FRAME } from "../../../arcade/beam.ts";
import { grouped } from "../../../base/format.ts";
import { Button } from "../../ui/button.tsx";
import { names } from "../notes.ts";
import { profile, remote, showCode, subject } from "../state.ts";

const SPANS = { "Last frame": CYCLES_PER_FRAME, "Last second": CLOCK_HZ, "Last 10 seconds": 10 * CLOCK_HZ };
const MOST_ROUTINES = 200;

const span = signal(CLOCK_HZ);
const busy = signal(false);

async function measure(): Promise<void> {
  busy.value = true;
  profile.value = await remote.profile(span.peek()).finally(() => {
    busy.value = false;
  });
}

export function ProfileActions() {
  return (
    <>
      <select
        aria-label="Time to profile"
        value={span.value}
        onChange={(event) => {
          span.value = Number(event.currentTarget.value);
          void measure();
        }}
      >
        {Object.entries(SPANS).map(([text, cycles]) => (
          <option key={text} value={cycles}>
            {subject.value?.game ? text : `Last ${grouped(cycles)} cycles`}
          </option>
        ))}
      </select>
      <Button kind="quiet" icon={RefreshCw} label="Measure again" disabled={busy} onClick={measure} />
    </>
  );
}

export function Profile() {
  useEffect(() => void measure(), [subject.value]);
  if (!profile.value) return <p class="debug-empty">Measuring…</p>;
  const { cycles, routines } = profile.value;
  if (cycles === 0) return <p class="debug-empty">Nothing has run yet.</p>;
  const percent = (part: number) => `${((100 * part) / cycles).toFixed(1)}%`;
  return (
    <table class="table debug-profile" aria-busy={busy}>
      <thead>
        <tr>
          <th>Routine</th>
          <th class="number">Calls</th>
          <th class="number">Cycles</th>
          <th class="number">Own</th>
          <th class="number">In all</th>
        </tr>
      </thead>
      <tbody>
        {routines.slice(0, MOST_ROUTINES).map(({ routine, calls, self, total }) => (
          <tr key={routine} style={{ "--share": percent(self) }}>
            <td>
              <button type="button" disabled={routine === undefined} onClick={() => showCode(routine!)}>
                {routine === undefined ? "(top level)" : names.value.describe(routine)}
              </button>
            </td>
            <td class="number">{grouped(calls)}</td>
            <td class="number">{grouped(self)}</td>
            <td class="number">{percent(self)}</td>
            <td class="number">{percent(total)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
