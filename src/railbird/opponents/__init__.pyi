from .model import OpponentModel as OpponentModel
from .observer import Observer as Observer
from .profile import Profile as Profile
from .summary import summarize as summarize
