"""The only code that speaks to GitHub, and the flow that the Action and the App share."""
