-- +goose Up
-- When the game entered this database, in Unix milliseconds. Only imported games need it: their own times are the record's.
ALTER TABLE games ADD COLUMN stored_at bigint NOT NULL DEFAULT (extract(epoch FROM now()) * 1000)::bigint;

-- Version 1 could leave the entries of a failed import.
DELETE FROM entries WHERE NOT EXISTS (SELECT FROM games WHERE id = game);
