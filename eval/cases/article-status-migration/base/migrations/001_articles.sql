CREATE TABLE articles (
  id INTEGER PRIMARY KEY,
  title TEXT NOT NULL,
  published INTEGER NOT NULL CHECK (published IN (0, 1))
);
