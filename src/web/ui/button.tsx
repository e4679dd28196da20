import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

export type ButtonProps = Omit<ComponentProps<"button">, "class" | "icon"> & {
  kind?: "primary" | "plain" | "quiet";
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  class?: string;
};

export function Button({ kind = "plain", icon: Icon, label, shortcut, class: extra, children, ...rest }: ButtonProps) {
  const classes = ["button", kind, children === undefined && "icon", extra].filter(Boolean).join(" ");
  const title = [label, shortcut && `(${shortcut})`].filter(Boolean).join(" ");
  return (
    <button type="button" class={classes} aria-label={label} title={title || undefined} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
