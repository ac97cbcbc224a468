"""The precomputed solution database for the 24 game. `__init__.pyi` lists the public API."""

import lazy_loader

__version__ = "0.4.0"

# Each name is loaded on first use, so that a lookup does not pay for SQLAlchemy or the solver.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
