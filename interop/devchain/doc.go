// Package devchain tests the dev chain and `arcade deploy` on Anvil.
package devchain
