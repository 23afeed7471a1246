import { LockKeyhole } from "lucide-react";
import { subscribePath } from "@/components/project/paths";
import { ButtonLink } from "@/components/ui/button";
import { Message } from "./message";

interface Listed {
  projects: { source: string; name: string }[];
}

export function ListedProjects({ projects }: Listed) {
  return (
    <nav aria-label="Projects that you can follow" className="flex flex-wrap gap-2">
      {projects.map(({ source, name }) => (
        <ButtonLink key={source + name} href={subscribePath(name, source)} variant="secondary" size="small">
          {name}
        </ButtonLink>
      ))}
    </nav>
  );
}

/** In place of the form, where the operator has limited public subscribing or turned it off. */
export function PublicLimit({ projects }: Listed) {
  const isOff = projects.length === 0;
  return (
    <Message
      icon={LockKeyhole}
      title={isOff ? "Public subscribing is off" : "This project is not listed"}
      text={
        isOff
          ? "This site takes no subscriptions without an account. Sign in to follow releases."
          : "Without an account, only these projects can be followed here."
      }
    >
      {!isOff && (
        <div className="*:justify-center">
          <ListedProjects projects={projects} />
        </div>
      )}
      <ButtonLink href="/dashboard">Sign in</ButtonLink>
    </Message>
  );
}
