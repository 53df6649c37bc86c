"""Each module has one `router`, which `app.create_app` includes."""
