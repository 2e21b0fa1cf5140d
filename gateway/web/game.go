package web

// gamePages adds /games/{id}.
func (s *site) gamePages() {}
