"""Named deductions, a folder for each family.

A family is imported only for a puzzle that has a rule or layer from one of the modules or packages in its `SERVES`.
"""
