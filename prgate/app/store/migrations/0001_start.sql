-- Times are seconds since 1970. Repositories are known by GitHub's id, which survives a new name.

CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    event TEXT NOT NULL,
    notice TEXT NOT NULL,
    received_at DOUBLE PRECISION NOT NULL,
    is_dispatched BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE INDEX deliveries_in_order ON deliveries (is_dispatched, received_at);

CREATE TABLE repositories (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    installation BIGINT NOT NULL,
    is_active BOOLEAN NOT NULL DEFAULT TRUE,
    merges_seen_until TEXT
);

-- One row for each check that must be kept current: an open pull request's, and that of each of its merge groups.
CREATE TABLE checks (
    repository_id BIGINT NOT NULL REFERENCES repositories (id),
    number BIGINT NOT NULL,
    merge_group TEXT NOT NULL,
    queued_on TEXT,
    commit_id TEXT,
    asked BIGINT NOT NULL DEFAULT 0,
    answered BIGINT NOT NULL DEFAULT 0,
    unanswered_since DOUBLE PRECISION,
    basis TEXT,
    judged_at DOUBLE PRECISION,
    awaiting_since DOUBLE PRECISION,
    problem TEXT,
    github_updated_at TEXT,
    looked_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (repository_id, number, merge_group)
);

CREATE INDEX checks_by_commit ON checks (repository_id, commit_id);

CREATE TABLE record (
    id $growing_key,
    at DOUBLE PRECISION NOT NULL,
    kind TEXT NOT NULL,
    repository_id BIGINT NOT NULL REFERENCES repositories (id),
    repository TEXT NOT NULL,
    number BIGINT NOT NULL,
    commit_id TEXT,
    details TEXT NOT NULL
);

CREATE INDEX record_by_pull ON record (repository_id, number, id);

CREATE INDEX record_by_kind ON record (repository_id, kind, id);

CREATE INDEX record_by_commit ON record (repository_id, commit_id);

CREATE UNIQUE INDEX record_accepts_once ON record (repository_id, number, details) WHERE kind = 'acceptance';

CREATE UNIQUE INDEX record_merges_once ON record (repository_id, number) WHERE kind = 'merge';

-- sqlite
CREATE TRIGGER record_keeps_its_words BEFORE UPDATE ON record
BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END;

-- sqlite
CREATE TRIGGER record_keeps_its_rows BEFORE DELETE ON record
BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END;

-- postgresql
CREATE FUNCTION refuse_to_change_the_record() RETURNS trigger LANGUAGE plpgsql
AS 'BEGIN RAISE EXCEPTION ''the record is append-only''; END';

-- postgresql
CREATE TRIGGER record_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON record
FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_the_record();

-- What the review queue and the trends show of each pull request that was ever judged.
CREATE TABLE pulls (
    repository_id BIGINT NOT NULL REFERENCES repositories (id),
    number BIGINT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    is_open BOOLEAN NOT NULL,
    card TEXT NOT NULL,
    PRIMARY KEY (repository_id, number)
);

CREATE INDEX pulls_by_age ON pulls (repository_id, opened_at);

CREATE TABLE workers (
    id TEXT PRIMARY KEY,
    seen_at DOUBLE PRECISION NOT NULL
);
