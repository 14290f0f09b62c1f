"""Routes and presenters. A route calls a use case; a presenter makes its result a page or JSON."""
