# Filled in as the parts are added.
