// Package boards checks chess against python-chess and Go against GNU Go, through the views that players get.
package boards
