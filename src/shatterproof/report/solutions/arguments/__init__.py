"""A textbook's arguments, one kind of class a module.

They retell what is already known. Each checks its own premises on the formula, exactly, and gives
nothing if one fails. `choice` lists them.
"""
