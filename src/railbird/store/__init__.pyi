from .ledger import Ledger as Ledger, learn as learn
from .profiles import ProfileStore as ProfileStore
