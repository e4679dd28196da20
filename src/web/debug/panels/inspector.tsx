import { ChevronDown, ChevronUp } from "lucide-preact";
import { Button } from "../../ui/button.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Prompt } from "../prompt.tsx";
import { folded, lowerTab, refresh, showByte, subject } from "../state.ts";
import { typedAddress } from "../typed.ts";
import { FrameMap } from "./frame-map.tsx";
import { Memory } from "./memory.tsx";
import { Profile, ProfileActions } from "./profile.tsx";

const TABS = [
  ["memory", "Memory"],
  ["profile", "Profile"],
  ["frame", "Frame map"],
] as const;

function choose(tab: typeof lowerTab.value): void {
  lowerTab.value = tab;
  folded.value = false;
  void refresh();
}

function fold(): void {
  folded.value = !folded.value;
}

/** The panel under the code. */
export function Inspector() {
  const tabs = subject.value?.game ? TABS : TABS.slice(0, -1);
  const tab = tabs.some(([name]) => name === lowerTab.value) ? lowerTab.value : "memory";
  const goTo = async (text: string) => showByte(await typedAddress(text));
  const actions = (
    <>
      <Segments label="Inspector" value={tab} onChange={choose} options={tabs} />
      {tab === "memory" && <Prompt label="Show memory at" placeholder="Go to" onSubmit={goTo} />}
      {tab === "profile" && <ProfileActions />}
      <Button
        kind="quiet"
        icon={folded.value ? ChevronUp : ChevronDown}
        label="Fold or unfold"
        aria-expanded={!folded.value}
        onClick={fold}
      />
    </>
  );
  return (
    <Panel
      title="Inspector"
      class={`debug-inspector debug-tabbed ${folded.value ? "debug-folded" : ""}`}
      flush
      actions={actions}
    >
      {!folded.value && { memory: <Memory />, profile: <Profile />, frame: <FrameMap /> }[tab]}
    </Panel>
  );
}
