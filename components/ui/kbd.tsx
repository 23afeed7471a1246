export function Kbd({ children }: { children: string }) {
  return (
    <kbd className="inline-block min-w-5 rounded border bg-surface px-1 text-center font-sans text-xs/4.5 whitespace-nowrap text-muted">
      {children}
    </kbd>
  );
}
