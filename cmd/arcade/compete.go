package main

import "github.com/spf13/cobra"

func competeCommand() *cobra.Command { return &cobra.Command{Use: "compete"} }
