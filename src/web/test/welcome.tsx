import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface WelcomeProps {
  icon: LucideIcon;
  title: string;
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** What a section shows until it has been given a file. */
export function Welcome({ icon: Icon, title, actions, children }: WelcomeProps) {
  return (
    <div class="test-welcome">
      <Icon aria-hidden />
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      <div class="row">{actions}</div>
    </div>
  );
}
