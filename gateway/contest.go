package gateway

func (g *Gateway) contestRoutes() {}
