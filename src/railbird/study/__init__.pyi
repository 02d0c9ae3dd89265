from .advice import Advice as Advice, advise as advise
from .judge import Judge as Judge
from .reads import score_reads as score_reads
from .review import Review as Review
