"""`labkit new --from`: an instructor's own program -> a lab that passes `verify`."""
