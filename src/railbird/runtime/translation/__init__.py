"""Writes typed, plain Python as C++, so that the runtime plays by the same source as Railbird.

It knows a small part of the language, and refuses the rest by file and line. Values are copied
where Python would share them, so it also refuses a change made through a second name.
"""
