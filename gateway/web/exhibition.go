package web

// exhibitionPages adds /exhibitions.
func (s *site) exhibitionPages() {}
