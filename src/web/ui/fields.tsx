import type { ComponentChildren } from "preact";
import { Button } from "./button.tsx";

interface Labelled {
  label: string;
  hint?: string;
}

interface Editing<T> {
  value: T;
  onChange(value: T): void;
}

type Options<T> = readonly (readonly [value: T, text: string])[];

/** A row with its label at the left and one form control at the right. */
export function Field({ label, hint, children }: Labelled & { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the child is the control
    <label class="field">
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
      {children}
    </label>
  );
}

export function Toggle({ value, onChange, ...labelled }: Labelled & Editing<boolean>) {
  return (
    <Field {...labelled}>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    </Field>
  );
}

export function Choice<T>({ value, onChange, options, ...labelled }: Labelled & Editing<T> & { options: Options<T> }) {
  return (
    <Field {...labelled}>
      <select onChange={(event) => onChange(options[event.currentTarget.selectedIndex]![0])}>
        {options.map(([option, text]) => (
          <option key={text} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** A few choices side by side, such as the tabs of a panel. */
export function Segments<T>({ label, value, onChange, options }: Editing<T> & { label: string; options: Options<T> }) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <Button key={text} kind="quiet" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}
