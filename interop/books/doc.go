// Package books runs Beancount's own bean-check on an export of the ledger.
package books
