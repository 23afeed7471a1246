import { subscribePath } from "@/components/project/paths";
import { ButtonLink } from "@/components/ui/button";

/** The demo's projects. They are links, unless there is a form on the page to fill in. */
export function Samples({ names, onPick }: { names: string[]; onPick?: (name: string) => void }) {
  return (
    <nav aria-label="Sample projects" className="mb-5 flex flex-wrap items-center gap-2">
      <span className="mr-1 text-small text-muted max-sm:w-full">Try a sample project</span>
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
