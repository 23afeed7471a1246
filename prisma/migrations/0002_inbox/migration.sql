-- Written by hand, as Prisma's schema can express neither triggers nor indexes on expressions. It leaves both alone.

-- The inbox's order, in which what is undated comes last. lib/inbox/timeline.ts must use the same expression.
CREATE INDEX "Release_time_idx" ON "Release" (COALESCE("publishedAt", 'epoch'), id);
CREATE INDEX "Release_project_time_idx" ON "Release" ("projectId", COALESCE("publishedAt", 'epoch'), id);
CREATE INDEX "Release_bump_time_idx" ON "Release" (bump, COALESCE("publishedAt", 'epoch'), id) WHERE bump IS NOT NULL;
CREATE INDEX "Release_prerelease_time_idx" ON "Release" (COALESCE("publishedAt", 'epoch'), id, bump) WHERE prerelease;

-- "acme/tool v1.2.0-rc" has the words acme, tool, 1.2.0 and rc. Left alone, the parser would see a path and a file name.
CREATE OR REPLACE FUNCTION words_in(text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT strip(to_tsvector('simple', regexp_replace($1, '[-/\\_@<>+~]|\m[vV](?=\d)', ' ', 'g')))
$$;

-- Each word that was typed must begin a word of the release.
CREATE OR REPLACE FUNCTION words_query(text) RETURNS tsquery LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT string_agg(quote_literal(lexeme) || ':*', ' & ')::tsquery FROM unnest(words_in($1))
$$;

CREATE OR REPLACE FUNCTION set_release_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words = words_in(concat_ws(' ',
    (SELECT name FROM "Project" WHERE id = NEW."projectId"), NEW.tag, NEW.title, left(NEW.notes, 20000)));
  RETURN NEW;
END $$;

CREATE TRIGGER words_on_insert BEFORE INSERT ON "Release" FOR EACH ROW
  WHEN (NEW.words IS NULL) EXECUTE FUNCTION set_release_words();
CREATE TRIGGER words_on_update BEFORE UPDATE ON "Release" FOR EACH ROW
  WHEN (NEW.words IS NULL OR (NEW."projectId", NEW.title, NEW.notes) IS DISTINCT FROM (OLD."projectId", OLD.title, OLD.notes))
  EXECUTE FUNCTION set_release_words();

CREATE OR REPLACE FUNCTION renew_release_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE "Release" SET words = NULL WHERE "projectId" = NEW.id;
  RETURN NULL;
END $$;

CREATE TRIGGER words_on_rename AFTER UPDATE OF name ON "Project" FOR EACH ROW
  WHEN (NEW.name <> OLD.name) EXECUTE FUNCTION renew_release_words();
