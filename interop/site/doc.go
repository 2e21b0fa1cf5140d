// Package site tests the website in a real browser.
package site
