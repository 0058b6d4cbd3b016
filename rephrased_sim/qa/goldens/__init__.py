"""Holds each scenario to its golden trace."""
