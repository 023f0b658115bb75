"""The embedded store: one LadybugDB file. `build` writes it and `store` reads it.

They are apart so that a question pays for none of the imports that building needs.
"""

from loaders.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]
