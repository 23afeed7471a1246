import { useRef } from "react";
import { Segments } from "@/components/ui/choices";
import { Field, TextArea } from "@/components/ui/field";
import type { Editing, Form } from "./form";

const HINTS = {
  markdown: "Write in Markdown. Give a field a default, as in {{name | there}}.",
  html: "A fragment goes into the layout. A whole document is sent as it is, with an unsubscribe footer.",
  verbatim: "Sent as it is, with an unsubscribe footer. Its one field is #{username}.",
};

export function TextFields({ form, change, errorFor, fields }: Editing & { fields: string[] }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const { title, content, format } = form;

  function insert(field: string) {
    const box = area.current!;
    box.setRangeText(
      field === "name" ? "{{name | there}}" : `{{${field}}}`,
      box.selectionStart,
      box.selectionEnd,
      "end",
    );
    change({ content: box.value });
    box.focus();
  }

  const prose = { spellCheck: true, autoCapitalize: "sentences" };
  return (
    <>
      <Field
        {...prose}
        label="Subject"
        value={title}
        error={errorFor("title")}
        onChange={({ target }) => change({ title: target.value })}
      />
      {format !== "verbatim" && (
        <div
          onChange={({ target }) => change({ format: (target as HTMLInputElement).value as Form["format"] })}
        >
          <Segments
            legend="Format"
            name="format"
            options={{ markdown: "Markdown", html: "HTML" }}
            defaultValue={format}
          />
        </div>
      )}
      <TextArea
        {...(format === "markdown" && prose)}
        ref={area}
        label="Content"
        rows={12}
        value={content}
        hint={HINTS[format]}
        error={errorFor("content")}
        onChange={({ target }) => change({ content: target.value })}
      />
      {format !== "verbatim" && (
        <div
          role="group"
          aria-label="Insert a field"
          className="-mt-1 flex flex-wrap items-center gap-1.5 text-small"
        >
          <span className="text-muted">Insert</span>
          {[...fields, ...(form.when === "repeat" ? ["releases"] : [])].map((field) => (
            <button
              key={field}
              type="button"
              onClick={() => insert(field)}
              className="cursor-pointer rounded-md bg-wash px-2 py-1 font-mono text-ink hover:bg-line"
            >
              {field}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
