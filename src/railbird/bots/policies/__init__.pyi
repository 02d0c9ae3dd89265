from .names import POLICIES as POLICIES
