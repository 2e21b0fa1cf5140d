package web

import "github.com/gin-gonic/gin"

func (s *site) generalPages() {
	s.get("/", func(c *gin.Context) error { return s.render(c, "home", nil) })
}
