import { Globe, Lock, Plus, type LucideIcon } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { controlClass, verbatim } from "@/components/ui/field";
import { firstFitting } from "@/lib/rules/name-pattern";
import type { Preview } from "@/lib/stacks/sync/replies";
import { figure } from "@/lib/utils/figures";
import { LongList } from "../long-list";
import { readScopes, ScopesField } from "../scopes-field";
import { packagesOf, scopesIn, type Package } from "./packages";

const OFFERED = { first: 8, more: 100 };

/** The text of the field, which the form around it keeps. */
interface Scopes {
  value: string;
  onChange(value: string): void;
  error?: string;
}

function ScopeChoices({ packages, scopes }: { packages: Package[]; scopes: Scopes }) {
  const found = useMemo(() => scopesIn(packages), [packages]);
  const [offered, setOffered] = useState(OFFERED.first);
  const chosen = readScopes(scopes.value);
  const toggle = (pattern: string) =>
    chosen.includes(pattern) ? chosen.filter((each) => each !== pattern) : [...chosen, pattern];
  if (found.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Scopes in these files"
      className="flex flex-wrap items-center gap-1.5 text-small"
    >
      {found.slice(0, offered).map(({ pattern, count }) => (
        <button
          key={pattern}
          type="button"
          aria-pressed={chosen.includes(pattern)}
          onClick={() => scopes.onChange(toggle(pattern).join(", "))}
          className="flex min-h-7 max-w-full cursor-pointer items-center gap-1 rounded-full border px-2.5 text-ink hover:bg-wash aria-pressed:border-ink aria-pressed:bg-ink aria-pressed:text-surface"
        >
          {chosen.includes(pattern) ? <Lock className="size-3" /> : <Plus className="size-3" />}
          <span className="truncate">{pattern}</span>{" "}
          <span className="shrink-0 opacity-70">{figure(count)}</span>
        </button>
      ))}
      {found.length > offered && (
        <button
          type="button"
          onClick={() => setOffered(offered + OFFERED.more)}
          className="ml-1 cursor-pointer link text-muted"
        >
          {figure(found.length - offered)} more
        </button>
      )}
    </div>
  );
}

function Names({
  icon: Icon,
  label,
  all,
  query,
}: {
  icon: LucideIcon;
  label: string;
  all: Package[];
  query: string;
}) {
  const items = useMemo(() => all.filter(({ name }) => name.toLowerCase().includes(query)), [all, query]);
  return (
    <div className="min-w-0">
      <h3 className="mb-1.5 flex items-center gap-1.5 text-small font-medium text-ink">
        <Icon className="size-3.5 text-muted" /> {label}{" "}
        <span className="font-normal whitespace-nowrap text-muted tabular-nums">
          {query && `${figure(items.length)} of `}
          {figure(all.length)}
        </span>
      </h3>
      <LongList
        label={label}
        items={items}
        show={({ source, name }) => [name, source]}
        empty={all.length ? "None match." : "None."}
      />
    </div>
  );
}

/** Which names would leave this server, as the private scopes are edited. */
export function Privacy({ dependencies, scopes }: Pick<Preview, "dependencies"> & { scopes: Scopes }) {
  const packages = useMemo(() => packagesOf(dependencies), [dependencies]);
  const [typed, setTyped] = useState("");
  const query = useDeferredValue(typed.trim().toLowerCase());
  const patterns = useDeferredValue(scopes.value);
  const { sent, kept } = useMemo(() => {
    const scopeOf = firstFitting(readScopes(patterns));
    const [sent, kept]: [Package[], Package[]] = [[], []];
    for (const each of packages) (scopeOf(each) < 0 ? sent : kept).push(each);
    return { sent, kept };
  }, [packages, patterns]);

  return (
    <div className="grid grid-cols-1 gap-3">
      <ScopesField
        value={scopes.value}
        onChange={({ target }) => scopes.onChange(target.value)}
        error={scopes.error}
      />
      <ScopeChoices packages={packages} scopes={scopes} />
      <input
        {...verbatim}
        type="search"
        aria-label="Search the names"
        placeholder="Search the names"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        className={`mt-1 h-control ${controlClass}`}
      />
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <Names icon={Globe} label="Go to public registries and OSV" all={sent} query={query} />
        <Names icon={Lock} label="Stay private" all={kept} query={query} />
      </div>
    </div>
  );
}
