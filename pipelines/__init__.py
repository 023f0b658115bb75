"""Configuration, the workspace, the run and the command line."""
