"""Work in other processes: on this machine's cores, on a cluster, or as a job."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
