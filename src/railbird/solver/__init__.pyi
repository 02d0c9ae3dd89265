from .exploit import Exploit as Exploit
from .node import Node as Node
from .strategies import Progress as Progress
