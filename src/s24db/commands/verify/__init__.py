"""Checks a database against its digests, the plain solvers and the judge."""
