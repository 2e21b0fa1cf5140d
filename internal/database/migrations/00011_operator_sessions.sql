-- +goose Up

-- Sign-ins to the operator's pages. An id opens nothing without the signature that its cookie carries.
CREATE TABLE operator_sessions (
    id         text PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
