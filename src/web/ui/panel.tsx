import type { ComponentChildren } from "preact";

interface PanelProps {
  title: string;
  /** Buttons at the right of the title. */
  actions?: ComponentChildren;
  /** No padding, for a table or a listing. */
  flush?: boolean;
  class?: string;
  children?: ComponentChildren;
}

export function Panel({ title, actions, flush, class: extra = "", children }: PanelProps) {
  return (
    <section class={`panel ${extra}`} aria-label={title}>
      <header>
        <h2 class="label">{title}</h2>
        {actions}
      </header>
      <div class={flush ? "panel-body flush" : "panel-body"}>{children}</div>
    </section>
  );
}
