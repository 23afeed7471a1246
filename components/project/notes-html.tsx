/** Done in the DOM, as editing sanitised HTML as text could undo the sanitising. */
function letKeysScroll(notes: HTMLElement | null) {
  for (const block of notes?.querySelectorAll<HTMLElement>("pre, table") ?? []) block.tabIndex = 0;
}

/** Release notes that `renderNotes` has sanitised. */
export const NotesHtml = ({ html }: { html: string }) => (
  <div ref={letKeysScroll} className="release-notes" dangerouslySetInnerHTML={{ __html: html }} />
);
