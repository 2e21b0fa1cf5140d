package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/database"
)

const bareTable = `CREATE TABLE moves (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, body text NOT NULL)`

// serveBare is the baseline for durable moves, in a process of its own: one INSERT for each request, and no more.
func serveBare(databaseURL string) error {
	db, err := database.Open(context.Background(), databaseURL)
	if err != nil {
		return err
	}
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.POST("/api/play/:token", func(c *gin.Context) {
		body, err := c.GetRawData()
		if err == nil {
			// A context that cannot be cancelled spares pgx the watching of it.
			_, err = db.Exec(context.Background(), `INSERT INTO moves (body) VALUES ($1)`, string(body))
		}
		if err != nil {
			c.String(http.StatusInternalServerError, "%s", err)
			return
		}
		c.Data(http.StatusOK, "application/json", []byte(`{"valid":true}`))
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() { log.Fatal(http.Serve(listener, engine)) }()
	fmt.Println(listener.Addr())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
