import { useComputed } from "@preact/signals";
import { ACTIONS, type Action } from "../input/actions.ts";
import { held, hold } from "../input/controls.ts";
import { keyFor } from "../input/key-names.ts";
import { Button, type ButtonProps } from "../ui/button.tsx";
import { COMMANDS } from "./commands.ts";

type Props = ButtonProps & { action: Action };

/** A button that does what an action's key does. Without children, it shows only its icon. */
export function ActionButton({ action, ...rest }: Props) {
  const down = useComputed(() => held.value.has(action) || undefined);
  const handlers = action in COMMANDS ? { onClick: COMMANDS[action as keyof typeof COMMANDS] } : holding(action);
  const label = rest.children === undefined ? ACTIONS[action].label : undefined;
  return <Button label={label} shortcut={keyFor(action)} data-down={down} {...handlers} {...rest} />;
}

function holding(action: Action): ButtonProps {
  const press = () => hold(`button ${action}`, [action]);
  const release = () => hold(`button ${action}`, []);
  return {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      press();
    },
    onLostPointerCapture: release,
    onKeyDown: ({ code }) => (code === "Space" || code === "Enter") && press(),
    onKeyUp: release,
    onBlur: release,
    // A screen reader clicks without pressing.
    onClick({ detail }) {
      if (detail === 0 && !held.peek().has(action)) for (const step of [press, release]) step();
    },
    onContextMenu: (event) => event.preventDefault(),
  };
}
