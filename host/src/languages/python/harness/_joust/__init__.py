"""What runs an entry inside its interpreter.

Nothing here is a defence, since the entry can change all of it. The kernel's filter is one, and the
host trusts nothing that it is sent.
"""
