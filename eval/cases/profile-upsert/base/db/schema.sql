PRAGMA foreign_keys = ON;

CREATE TABLE profiles (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE addresses (
  profile INTEGER NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
  street TEXT NOT NULL
);
