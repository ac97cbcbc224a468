"""Checks a database against the plain solver and the judge, never the searches of a build."""
