"""Named deductions, one module a family."""
