"""Turns a Result or a Recording into what people see: text, pages, pictures and tables."""
