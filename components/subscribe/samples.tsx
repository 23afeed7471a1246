import { subscribePath } from "@/components/project/paths";
import { ButtonLink } from "@/components/ui/button";

/** The demo's projects. They are links, unless there is a form on the page to fill in. */
export function Samples({ names, onPick }: { names: string[]; onPick?: (name: string) => void }) {
  return (
    <nav aria-label="Sample projects" className="mb-5 flex flex-wrap items-center gap-1.5">
      <span className="text-small text-muted">Try</span>
      {names.map((name) => (
        <ButtonLink
          key={name}
          href={subscribePath(name)}
          variant="secondary"
          size="small"
          onClick={(event) => {
            if (!onPick) return;
            event.preventDefault();
            onPick(name);
          }}
        >
          {name}
        </ButtonLink>
      ))}
    </nav>
  );
}
