import { checked } from "./typed.ts";

interface PromptProps {
  label: string;
  placeholder: string;
  /** If it throws, the text stays to be corrected. */
  onSubmit(text: string): unknown;
  mayBeEmpty?: boolean;
}

/** A field that acts on Enter, and is then cleared. */
export function Prompt({ label, placeholder, onSubmit, mayBeEmpty }: PromptProps) {
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).querySelector("input")!;
    const text = input.value;
    if (!mayBeEmpty && !text.trim()) return;
    await checked(input, onSubmit);
    if (input.validity.valid && input.value === text) input.value = "";
  }
  return (
    <form class="debug-prompt" onSubmit={submit}>
      <input aria-label={label} placeholder={placeholder} autocomplete="off" autocapitalize="off" spellcheck={false} />
    </form>
  );
}
