from .ledger import Ledger as Ledger, learn as learn
from .library.filter import Filter as Filter
from .library.library import Library as Library
from .profiles import ProfileStore as ProfileStore
