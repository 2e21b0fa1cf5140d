version: "2"

run:
  build-tags: [interop]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        games:
          list-mode: lax
          files: ["**/games/**", "!$test", "!**/games/gametest/**"]
          allow: [github.com/agentarcade/arcade/games]
          deny:
            - {pkg: github.com/agentarcade/arcade, desc: an engine knows nothing of the rest of the project}
            - {pkg: os, desc: an engine does no I/O}
            - {pkg: net, desc: an engine does no I/O}
            - {pkg: github.com/jackc, desc: an engine does no I/O}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/agentarcade/arcade]
