import { useId, type ComponentProps, type ReactNode } from "react";

interface FieldProps extends ComponentProps<"input"> {
  label: string;
  hint: ReactNode;
  /** Shown in place of the hint. */
  error?: string;
  /** Keeps room for two lines, so that a message that changes moves nothing below it. */
  steady?: boolean;
}

/** A labelled input for names, addresses and patterns, which a phone's keyboard must not correct. */
export function Field({ label, hint, error, steady, ...input }: FieldProps) {
  const id = useId();
  return (
    <div>
      <label htmlFor={id} className="block font-medium text-ink">
        {label}
      </label>
      <input
        id={id}
        aria-invalid={!!error}
        aria-describedby={`${id}-message`}
        autoCapitalize="none"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        className="my-1.5 h-11 w-full rounded-lg border border-edge bg-surface px-3 text-base text-ink shadow-xs -outline-offset-1 placeholder:text-muted aria-invalid:border-danger aria-invalid:outline-danger sm:text-sm"
        {...input}
      />
      <p
        id={`${id}-message`}
        aria-live="polite"
        className={`text-small ${error ? "text-danger" : "text-muted"} ${steady ? "mb-1 line-clamp-2 h-[2lh]" : ""}`}
      >
        {error ?? hint}
      </p>
    </div>
  );
}
