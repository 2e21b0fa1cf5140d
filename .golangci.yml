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
          files: ["${base-path}/games/**", "!$test", "!**/games/gametest/**"]
          allow: [github.com/agentarcade/arcade/games]
          deny:
            - {pkg: github.com/agentarcade/arcade, desc: an engine knows nothing of the rest of the project}
            - {pkg: os, desc: an engine does no I/O}
            - {pkg: net, desc: an engine does no I/O}
            - {pkg: github.com/jackc, desc: an engine does no I/O}
        commands:
          list-mode: lax
          files: ["${base-path}/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/jackc/pgx/v5$, desc: commands hold no SQL}
        gateway:
          list-mode: lax
          files: ["${base-path}/gateway/**", "!$test"]
          deny:
            - {pkg: github.com/jackc, desc: the gateway holds no SQL}
            - {pkg: github.com/agentarcade/arcade/internal/database, desc: the gateway holds no SQL}
            - {pkg: github.com/ethereum, desc: the chain is behind payments}
            - {pkg: github.com/agentarcade/arcade/payments/chain, desc: the chain is behind payments}
            - {pkg: github.com/agentarcade/arcade/contracts, desc: the chain is behind payments}
        payments:
          list-mode: lax
          files: ["${base-path}/payments/**", "!$test"]
          deny:
            - {pkg: github.com/agentarcade/arcade/games, desc: payments sell through sale.Merchant alone}
            - {pkg: github.com/agentarcade/arcade/matchmaking, desc: payments sell through sale.Merchant alone}
            - {pkg: github.com/agentarcade/arcade/gateway, desc: payments sell through sale.Merchant alone}
        ledger:
          list-mode: lax
          files: ["${base-path}/ledger/**", "!$test"]
          deny:
            - {pkg: github.com/agentarcade/arcade/games, desc: the books know nothing of games}
            - {pkg: github.com/agentarcade/arcade/matchmaking, desc: the books know nothing of games}
            - {pkg: github.com/agentarcade/arcade/gateway, desc: the books know nothing of HTTP}
            - {pkg: net/http, desc: the books know nothing of HTTP}
        matchmaking:
          list-mode: lax
          files: ["${base-path}/matchmaking/**", "!$test"]
          allow: [github.com/agentarcade/arcade/payments/sale]
          deny:
            - {pkg: github.com/agentarcade/arcade/payments, desc: seats are sold through sale.Merchant alone}
            - {pkg: github.com/ethereum, desc: the chain is behind payments}
            - {pkg: github.com/agentarcade/arcade/gateway, desc: matchmaking knows nothing of HTTP}
            - {pkg: net/http, desc: matchmaking knows nothing of HTTP}
        rating:
          list-mode: lax
          files: ["${base-path}/matchmaking/rating/**", "!$test"]
          deny:
            - {pkg: github.com/agentarcade/arcade/ledger, desc: ratings know nothing of money}
            - {pkg: github.com/agentarcade/arcade/payments, desc: ratings know nothing of money}
            - {pkg: github.com/shopspring, desc: ratings know nothing of money}
        client:
          list-mode: lax
          files: ["${base-path}/client/**", "!$test"]
          deny:
            - {pkg: github.com/agentarcade/arcade/gateway, desc: a client knows the API alone}
            - {pkg: github.com/agentarcade/arcade/matchmaking, desc: a client knows the API alone}
            - {pkg: github.com/agentarcade/arcade/ledger, desc: a client knows the API alone}
            - {pkg: github.com/agentarcade/arcade/internal/database, desc: a client knows the API alone}
            - {pkg: github.com/agentarcade/arcade/internal/server, desc: a client knows the API alone}
            - {pkg: github.com/jackc, desc: a client knows the API alone}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/agentarcade/arcade]
