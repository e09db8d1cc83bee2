"""The files that steer coding agents, and what a change to them grants."""
