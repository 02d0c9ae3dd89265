from .arena.bench import Bench as Bench, bench as bench
from .arena.comparing.compare import compare as compare, win_rate as win_rate
from .arena.comparing.verdict import Comparison as Comparison
from .arena.leagues.league import league as league
from .arena.leagues.result import LeagueResult as LeagueResult
from .arena.match import match as match, series as series
from .arena.probing.exploit import ExploitResult as ExploitResult, exploit as exploit
from .arena.scoreboard import MatchResult as MatchResult, SeriesResult as SeriesResult
from .bots.decision import Decision as Decision, Mix as Mix
from .bots.parameters import Parameters as Parameters, option as option, parameter as parameter
from .bots.personas.career import CareerTable as CareerTable, career as career
from .bots.policies.policy import Policy as Policy
from .bots.policies.spot import Spot as Spot
from .bots.protocol import Bot as Bot, GivesMixes as GivesMixes
from .bots.spec import BotLike as BotLike, BotSpec as BotSpec
from .cards.card import Card as Card, parse_cards as parse_cards
from .cards.range import Range as Range
from .embed.decider import Decider as Decider, decide as decide
from .embed.messages import Answer as Answer
from .equity.equity import Equity as Equity, equity as equity
from .errors import Interrupted as Interrupted, RailbirdError as RailbirdError
from .game.action import Action as Action
from .game.event import (
    Acted as Acted,
    BoardDealt as BoardDealt,
    Event as Event,
    HandEnded as HandEnded,
    HandStarted as HandStarted,
    Mucked as Mucked,
    Shown as Shown,
)
from .game.hand import Hand as Hand
from .game.icm import icm as icm
from .game.rules import Setup as Setup
from .game.view import View as View
from .interval import Estimate as Estimate
from .runtime.folder import Export as Export, export as export
from .solver.solution import Solution as Solution
from .study.audit import Audit as Audit, audit as audit
from .study.planning.plan import GamePlan as GamePlan, make_plan as make_plan
from .study.solving import solve as solve
from .study.tells import Reliability as Reliability, tell_reliability as tell_reliability
from .tuning.cloning.clone import Clone as Clone, clone as clone
from .tuning.sweeping.study import Study as Study
from .tuning.sweeping.sweep import sweep as sweep
from .version import __version__ as __version__
