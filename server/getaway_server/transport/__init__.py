"""Adapts uvicorn: the only package that imports it, since this relies on its internals."""
