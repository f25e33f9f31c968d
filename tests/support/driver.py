from cuakit.testing import AppDriver

__all__ = ["AppDriver"]
