// Package media tests cleaned files in a real browser, and their storage on an S3 server.
package media
