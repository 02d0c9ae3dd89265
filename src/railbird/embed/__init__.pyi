from .decider import Decider as Decider, decide as decide
from .messages import Answer as Answer, RequestError as RequestError, TableReport as TableReport
