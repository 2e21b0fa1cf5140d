package web

// operatorPages adds /operator.
func (s *site) operatorPages() {}
