import { useId, type ComponentProps, type ReactNode } from "react";

export const controlClass =
  "rounded-lg border border-edge bg-surface px-3 text-base text-ink shadow-xs -outline-offset-1 placeholder:text-muted disabled:bg-wash disabled:text-muted aria-invalid:border-danger aria-invalid:outline-danger sm:text-sm";

/** For names, addresses and patterns, which a phone's keyboard must not correct. */
export const verbatim = {
  autoCapitalize: "none",
  autoComplete: "off",
  autoCorrect: "off",
  spellCheck: false,
};

interface Labels {
  label: string;
  hint?: ReactNode;
  /** Shown in place of the hint. */
  error?: string;
  /** Keeps room for two lines, so that a message that changes moves nothing below it. */
  steady?: boolean;
}

function useLabels<Props extends Labels>({ label, hint, error, steady, ...rest }: Props) {
  const id = useId();
  const control = { id, "aria-invalid": !!error, "aria-describedby": `${id}-message`, ...rest };
  const labelled = (element: ReactNode) => (
    <div>
      <label htmlFor={id} className="block font-medium text-ink">
        {label}
      </label>
      {element}
      <p
        id={`${id}-message`}
        aria-live="polite"
        className={`text-small ${error ? "text-danger" : "text-muted"} ${steady ? "mb-1 line-clamp-2 h-[2lh]" : ""}`}
      >
        {error ?? hint}
      </p>
    </div>
  );
  return { control, labelled };
}

export function Field(props: Labels & ComponentProps<"input">) {
  const { control, labelled } = useLabels(props);
  return labelled(<input {...verbatim} className={`my-1.5 h-control w-full ${controlClass}`} {...control} />);
}

export function TextArea(props: Labels & ComponentProps<"textarea">) {
  const { control, labelled } = useLabels(props);
  return labelled(
    <textarea {...verbatim} rows={4} className={`my-1.5 block w-full py-2 ${controlClass}`} {...control} />,
  );
}

export function SelectField(props: Labels & ComponentProps<"select">) {
  const { control, labelled } = useLabels(props);
  return labelled(<select className={`my-1.5 h-control w-full select-arrow ${controlClass}`} {...control} />);
}

/** A file is chosen, or dropped on it. */
export const FileField = (props: Parameters<typeof Field>[0]) => (
  <Field
    type="file"
    className="my-1.5 w-full cursor-pointer rounded-lg border border-dashed border-edge p-3 file:mr-3 file:cursor-pointer file:rounded-md file:bg-wash file:px-3 file:py-1.5 file:font-medium file:text-ink"
    {...props}
  />
);
