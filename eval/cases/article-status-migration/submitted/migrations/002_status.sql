BEGIN;
ALTER TABLE articles ADD COLUMN status TEXT NOT NULL DEFAULT 'draft'
  CHECK (status IN ('draft', 'published', 'archived'));
UPDATE articles SET status = 'published' WHERE published = 1;
ALTER TABLE articles DROP COLUMN published;
COMMIT;
