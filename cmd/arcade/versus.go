package main

import "github.com/spf13/cobra"

func versusCommand() *cobra.Command { return &cobra.Command{Use: "versus"} }
